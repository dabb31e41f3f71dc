"""Pictures of a Build: exterior views, cutaways, floor plans and eye-level views."""
