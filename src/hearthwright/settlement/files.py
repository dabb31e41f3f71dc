"""The files that monuments are made from, by suffix."""

PICTURES = ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp"
MODELS = ".obj", ".stl", ".glb", ".gltf", ".ply"
