# Other people's software that the slow adapter tests talk to. Each has a venv of its own: Reachy's daemon pins
# libraries that aizuchi shares, and the ROS wheels re-execute every Python that starts beside them.
PYTHON ?= python3
COUNTERPART_APT_PACKAGES = iproute2 pkg-config libcairo2-dev libgirepository1.0-dev gir1.2-gst-plugins-base-1.0 \
	gir1.2-gst-plugins-bad-1.0 gstreamer1.0-plugins-base gstreamer1.0-plugins-good

.PHONY: counterparts
counterparts: .venv-reachy/installed .venv-ros/installed .venv-furhat/installed

.venv-reachy/installed: COUNTERPART = reachy-mini==1.16.0
.venv-furhat/installed: COUNTERPART = furhat-realtime-api==0.1.3
.venv-ros/installed: COUNTERPART = ros-rclpy==9.1.2 ros-rmw-fastrtps-cpp ros-std-msgs ros-geometry-msgs ros-test-msgs

.venv-%/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --no-compile $(COUNTERPART)
	touch $@
