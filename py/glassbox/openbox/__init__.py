"""What loads on demand: editing the code, own data and exports."""
