@echo off
rem The Windows version of device-drive. lib\windows.ps1 finds Java and builds the jar if it must.
setlocal DisableDelayedExpansion
set "DD_JOB=jar"
if "%~1"=="hook" set "DD_JOB=hook"
call "%~dp0lib\ask.cmd" %DD_JOB% || goto :nothing
if "%~1"=="build" goto :built
for %%R in ("%~dp0..") do set "DD_ROOT=%%~fR"
"%DD_JAVA%\bin\java.exe" -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr ^
  -XX:TieredStopAtLevel=1 -Xms8m ^
  -Djava.awt.headless=true -Dfile.encoding=UTF-8 ^
  "-Ddevicedrive.home=%DD_ROOT%" -jar "%DD_PATH%" %*
exit /b %ERRORLEVEL%

:built
echo device-drive: ready: "%DD_PATH%" 1>&2
exit /b 0

:nothing
if "%DD_JOB%"=="hook" exit /b 0
exit /b 1
