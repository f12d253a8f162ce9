"""What people drive."""
