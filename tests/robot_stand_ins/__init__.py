"""The robots' ends of each protocol, written from the makers' documents and public clients."""
