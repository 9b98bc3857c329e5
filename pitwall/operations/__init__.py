"""What whoever runs the site needs: probes, logs, deployment checks and overdue work."""
