@echo off
rem Sets up Flashdown and serves it, as ./run does elsewhere. See run --help.
setlocal
set "probe=import sys, sqlite3, venv; sys.exit(sys.version_info < (3, 11))"
set "launch=import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); runpy.run_module('scripts.run', run_name='__main__')"

rem A double click inside a ZIP file unpacks this file alone.
if not exist "%~dp0scripts\run.py" goto packed

rem Not the Python in .venv, since Windows could not make that folder again while it ran.
set "python="
call :try py -3
call :try python
call :try python3
if not defined python goto missing

rem The dot keeps the folder's last backslash from escaping the quote.
%python% -I -c "%launch%" "%~dp0." %*
set "status=%errorlevel%"
goto end

:try
if defined python exit /b
%* -I -c "%probe%" <nul >nul 2>nul
if "%errorlevel%"=="0" set "python=%*"
exit /b

:packed
echo The rest of Flashdown is not beside run.cmd. 1>&2
echo Right-click the ZIP file, choose Extract All, and start run.cmd in the new folder. 1>&2
set "status=1"
goto end

:missing
echo Flashdown needs Python 3.11 or later, and found none. 1>&2
echo Install it from https://www.python.org/downloads/ and try again. 1>&2
set "status=1"

:end
rem A double click gives no arguments, and its window would close before the error could be read.
if not "%status%"=="0" if "%~1"=="" pause
exit /b %status%
