@echo off
rem Runs a job of windows.ps1 and sets DD_JAVA and DD_PATH from its answer, or fails.
rem PowerShell gets no stdin, since it would swallow the host's first request.
set "DD_JAVA="
set "DD_PATH="
set "DD_SCRIPT=%~dp0windows.ps1"
for /f "usebackq tokens=1,2 delims=|" %%A in (`powershell -NoProfile -NonInteractive -ExecutionPolicy Bypass -File "%%DD_SCRIPT%%" %1 ^<nul`) do (
  set "DD_JAVA=%%A"
  set "DD_PATH=%%B"
)
if defined DD_PATH exit /b 0
exit /b 1
