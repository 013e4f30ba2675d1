"""What `import adaviz` offers a program or a notebook. Qt never loads in the caller's process."""
