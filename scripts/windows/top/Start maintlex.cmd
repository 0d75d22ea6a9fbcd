@echo off
title maintlex
if not exist "%~dp0python\python.exe" (
    echo maintlex is still inside its zip file.
    echo Right-click the zip file, choose Extract All, and start maintlex from the new folder.
    pause
    exit /b 2
)
echo This window runs maintlex. Its page will open in your browser in a moment.
echo The page comes from this computer, and nothing is sent anywhere.
echo Leave this window open while you work. To stop, press Quit on the page.
echo.
"%~dp0python\python.exe" -m maintlex app %*
rem Without a pause, the window would close before the reason could be read.
if errorlevel 1 pause
