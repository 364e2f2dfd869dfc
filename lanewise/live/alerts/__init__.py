"""Events to webhooks and MQTT, at least once."""
