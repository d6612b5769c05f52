"""Moving and advancing on foot."""
