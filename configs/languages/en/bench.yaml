# The visitor whom `aizuchi bench` plays: a second voice, and what it says.
source: rhasspy/piper-voices
file: en/en_US/john/medium/en_US-john-medium.onnx
turns:
  - I finally passed my driving test this morning.
  - My train was cancelled, so I had to walk here in the rain.
  - We are going to the mountains next week.
  - My grandmother has been in hospital since Sunday, and I have not slept well, because I keep waiting for the telephone to ring.
  - Do you think it will snow tomorrow?
  - I lost my keys again.
