@echo off
rem The Windows twin of mvnw. scripts\lib\windows.ps1 finds the JDK and finds or downloads Maven.
setlocal DisableDelayedExpansion
call "%~dp0scripts\lib\ask.cmd" maven || exit /b 1
set "JAVA_HOME=%DD_JAVA%"
call "%DD_PATH%" %*
exit /b %ERRORLEVEL%
