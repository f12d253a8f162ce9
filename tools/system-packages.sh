#!/bin/sh
# Installs those of the given Debian packages that are missing. It asks before it uses sudo.
set -eu

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the next step fails, install your system's equivalents of: $*"
    exit 0
fi

missing=""
for package in "$@"; do
    dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y$missing"
if [ "$(id -u)" = 0 ]; then
    exec sh -c "$install"
fi
printf 'These system packages are needed:%s\nInstall them with sudo? [y/N] ' "$missing"
read -r answer || answer=""
case "$answer" in
    [yY]*) exec sudo sh -c "$install" ;;
    *) echo "Nothing was installed. Run: sudo apt-get install$missing" >&2 && exit 1 ;;
esac
