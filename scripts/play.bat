@echo off
rem Starts lanhearts, first setting it up in .venv-play if need be. Arguments go to the game.
rem Paths stay outside bracketed blocks, where a name such as "lanhearts (1)" would end the block.
rem It tests errorlevel instead of chaining commands, which Wine's cmd gets wrong.
setlocal
for %%F in ("%~dp0..") do set "ROOT=%%~fF"
set "VENV=%ROOT%\.venv-play"
set "PYTHON=%VENV%\Scripts\python.exe"
set "STATUS=1"
rem The fallback when the libraries have no wheels for this computer's own Python.
set "PROVEN=3.13"
if not exist "%ROOT%\pyproject.toml" goto not_unpacked

if not exist "%VENV%\made-from" goto set_up
"%PYTHON%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], shallow=False))" "%ROOT%\pyproject.toml" "%VENV%\made-from" >nul 2>&1
if not "%ERRORLEVEL%"=="0" goto set_up

:play
rem Not by a .pth file: Python 3.11 and 3.12 cannot read one whose path has Armenian letters.
set "PYTHONPATH=%ROOT%"
"%PYTHON%" -P -m lanhearts %*
set "STATUS=%ERRORLEVEL%"
if "%STATUS%"=="0" exit /b 0
if "%STATUS%"=="130" exit /b 130
goto stop

:set_up
echo Setting lanhearts up. This needs the internet and takes a minute, this time only. 1>&2
set "READY="
set "TRIED="
rem Or pip prints a traceback for each path that the code page cannot spell.
set "PYTHONUTF8=1"
call :find_uv
if exist "%PYTHON%" call :install_packages
if defined READY goto ready
if defined UV goto use_uv
for %%C in ("py -3" "python") do call :with_python %%C
for /l %%V in (19,-1,11) do call :with_python "py -3.%%V"
if defined READY goto ready

if not defined TRIED echo lanhearts needs Python 3.11 or later, or uv, a small free program that fetches Python.
if defined TRIED echo The set-up failed with Python%TRIED%. Either there is no internet, or the game's
if defined TRIED echo libraries are not made for that Python yet. uv, a small free program, can fetch another.
choice /c YN /m "Install uv from astral.sh into your user folder"
if not "%ERRORLEVEL%"=="1" goto declined
set "UV_NO_MODIFY_PATH=1"
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call :find_uv
if not defined UV goto failed

:use_uv
set "WANTED=>=3.11"
call :with_uv
set "WANTED=%PROVEN%"
if not defined READY call :with_uv
if not defined READY goto failed

:ready
set "PYTHONUTF8="
>"%VENV%\.gitignore" echo *
copy /b /y "%ROOT%\pyproject.toml" "%VENV%\made-from" >nul
goto play

:find_uv
set "UV="
if exist "%USERPROFILE%\.local\bin\uv.exe" set "UV=%USERPROFILE%\.local\bin\uv.exe"
for %%U in (uv.exe) do if not "%%~$PATH:U"=="" set "UV=%%~$PATH:U"
exit /b

:with_uv
if exist "%VENV%" rmdir /s /q "%VENV%"
"%UV%" venv --quiet --no-project --python "%WANTED%" "%VENV%"
if not "%ERRORLEVEL%"=="0" exit /b
goto install_packages

:with_python
if defined READY exit /b
rem The exit status is the minor version. Anything that fails gives 1, or more than 99.
cmd /d /c %~1 -c "import sys, tomllib; sys.exit(sys.version_info[1])" >nul 2>&1
set "MINOR=%ERRORLEVEL%"
if %MINOR% LSS 11 exit /b
if %MINOR% GTR 99 exit /b
if defined TRIED_3_%MINOR% exit /b
set "TRIED_3_%MINOR%=1"
set "TRIED=%TRIED% 3.%MINOR%"
if exist "%VENV%" rmdir /s /q "%VENV%"
call %~1 -m venv --without-pip "%VENV%"
if not "%ERRORLEVEL%"=="0" exit /b

rem Only wheels, so that a Python which is too new fails at once instead of calling for a compiler.
:install_packages
if not defined UV goto with_pip
"%UV%" pip install --quiet --python "%PYTHON%" --only-binary :all: -r "%ROOT%\pyproject.toml"
if "%ERRORLEVEL%"=="0" set "READY=1"
exit /b

:with_pip
"%PYTHON%" -c "import sys, tomllib; print(*tomllib.load(open(sys.argv[1], 'rb'))['project']['dependencies'], sep='\n', file=open(sys.argv[2], 'w'), flush=True)" "%ROOT%\pyproject.toml" "%VENV%\needs.txt"
if not "%ERRORLEVEL%"=="0" exit /b
"%PYTHON%" -m ensurepip >nul
if not "%ERRORLEVEL%"=="0" exit /b
"%PYTHON%" -m pip install --quiet --disable-pip-version-check --only-binary :all: -r "%VENV%\needs.txt"
if "%ERRORLEVEL%"=="0" set "READY=1"
exit /b

:not_unpacked
echo Unpack the whole zip first: right-click it, choose Extract All, and start this from there.
goto stop

:declined
echo Nothing was installed. Install uv, or Python %PROVEN% from python.org, then start this again.
goto stop

:failed
echo The set-up failed, as shown above. Check the internet connection and that this folder can be changed.

:stop
pause
exit /b %STATUS%
