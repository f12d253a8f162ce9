"""Conversations in virtual time, for testing scenarios, responders and adapters. See docs/testing.md."""
