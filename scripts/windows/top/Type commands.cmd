@echo off
title maintlex commands
set "PATH=%~dp0;%PATH%"
echo Type maintlex commands in this window. Try these:
echo.
echo     maintlex --help
echo     maintlex clean work_orders.csv -o clean.xlsx
echo.
echo To name one of your own files, drag it into the window.
cmd /k
