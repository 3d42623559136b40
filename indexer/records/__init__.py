"""What firms keep beside the law: keys, the audit trail, matters, pins, alerts and webhooks."""
