@"%~dp0python\python.exe" -m maintlex %*
