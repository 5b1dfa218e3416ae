@echo off
rem Starts lanhearts, first setting it up in .venv-play if need be. Arguments go to the game.
rem Paths stay outside bracketed blocks, where a name such as "lanhearts (1)" would end the block.
setlocal
for %%F in ("%~dp0..") do set "ROOT=%%~fF"
set "VENV=%ROOT%\.venv-play"
set "PYTHON=%VENV%\Scripts\python.exe"
set "STATUS=1"
if not exist "%ROOT%\pyproject.toml" goto not_unpacked

fc /b "%ROOT%\pyproject.toml" "%VENV%\made-from" >nul 2>&1 || goto set_up
"%PYTHON%" -P -c "import lanhearts" >nul 2>&1 || goto set_up

:play
"%PYTHON%" -P -m lanhearts %*
set "STATUS=%ERRORLEVEL%"
if "%STATUS%"=="0" exit /b 0
if "%STATUS%"=="130" exit /b 130
goto stop

:set_up
call :find_uv
if defined UV goto install
call :find_python
if defined BASE goto install
echo lanhearts needs Python 3.11 to 3.14, or uv, a small free program that fetches Python.
choice /c YN /m "Install uv from astral.sh into your user folder"
if not "%ERRORLEVEL%"=="1" goto declined
set "UV_NO_MODIFY_PATH=1"
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call :find_uv
if not defined UV goto failed

:install
echo Setting lanhearts up. This needs the internet and takes a minute, this time only. 1>&2
"%PYTHON%" -c "pass" >nul 2>&1 && goto packages
if exist "%VENV%" rmdir /s /q "%VENV%"
if defined UV "%UV%" venv --quiet --no-project --python ">=3.11,<3.15" "%VENV%"
if not defined UV %BASE% -m venv "%VENV%"
if not exist "%PYTHON%" goto failed
>"%VENV%\.gitignore" echo *

:packages
if not defined UV goto with_pip
"%UV%" pip install --quiet --python "%PYTHON%" --editable "%ROOT%" || goto failed
goto installed

:with_pip
"%PYTHON%" -m ensurepip >nul || goto failed
"%PYTHON%" -m pip install --quiet --disable-pip-version-check --prefer-binary --editable "%ROOT%" || goto failed

:installed
rem Python 3.11 misreads a path with Armenian letters in a .pth file, so it gets a relative one.
del /q "%VENV%\Lib\site-packages\*lanhearts*.pth"
>"%VENV%\Lib\site-packages\lanhearts.pth" echo ..\..\..
copy /b /y "%ROOT%\pyproject.toml" "%VENV%\made-from" >nul
goto play

:find_uv
set "UV="
if exist "%USERPROFILE%\.local\bin\uv.exe" set "UV=%USERPROFILE%\.local\bin\uv.exe"
for %%U in (uv.exe) do if not "%%~$PATH:U"=="" set "UV=%%~$PATH:U"
exit /b

:find_python
set "BASE="
for %%C in ("py -3.14" "py -3.13" "py -3.12" "py -3.11" "python") do call :try_python %%C
exit /b

:try_python
if defined BASE exit /b
call %~1 -c "import sys; sys.exit(sys.version_info[0] != 3 or sys.version_info[1] not in range(11, 15))" >nul 2>&1 && set "BASE=%~1"
exit /b

:not_unpacked
echo Unpack the whole zip first: right-click it, choose Extract All, and start this from there.
goto stop

:declined
echo Nothing was installed. Install uv or Python from python.org, then start this again.
goto stop

:failed
echo The set-up failed, as shown above. Check the internet connection and that this folder can be changed.

:stop
pause
exit /b %STATUS%
