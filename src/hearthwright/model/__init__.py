"""What every input becomes and every output starts from: Build, Layout, Ground, Finding and errors."""
