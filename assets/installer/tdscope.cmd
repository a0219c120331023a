@echo off
rem The tdscope command of an installed app: runs the command line on the Node that is inside Electron.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\tdscope.exe" "%~dp0..\app.asar\dist\cli.js" %*
exit /b %ERRORLEVEL%
