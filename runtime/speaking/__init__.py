"""From a reply's text to sound on the timeline."""
