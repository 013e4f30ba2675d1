"""A dense screen for the benchmarks of the window: an X server of their own, at two pixels to the point."""

import atexit
import os
import shutil
import subprocess


def use_dense_display():
    """Call before Qt starts. Without Xvfb, Qt's offscreen platform stands in, and nothing is copied to a screen."""
    os.environ |= {"QT_SCALE_FACTOR": "2", "QT_QPA_PLATFORM": "offscreen"}
    if shutil.which("Xvfb"):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "3000x1900x24", "-nolisten", "tcp", "-noreset"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        atexit.register(server.terminate)
        os.environ |= {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
