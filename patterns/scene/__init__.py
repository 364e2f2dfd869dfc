"""What is known about one camera's road: the content of scene.json."""
