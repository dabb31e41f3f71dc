"""A Build on its way into a file, and ground on its way out of one."""
