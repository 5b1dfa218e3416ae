; Installs for one user. The player's data is in another folder, which nothing here touches.
; windows.py defines VERSION, ROOT, ART, OUT, KEPT_INSTALLER and COMPRESSOR.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor ${COMPRESSOR}

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\lanhearts"
!define COMMAND "Software\Microsoft\Windows\CurrentVersion\App Paths\lanhearts.exe"
!define SHORTCUT "$SMPROGRAMS\Hearts.lnk"

Name "$(Hearts)"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\lanhearts"
InstallDirRegKey HKCU "${LISTED}" InstallLocation
ShowInstDetails nevershow
ShowUninstDetails nevershow
BrandingText "lanhearts ${VERSION}"

!define MUI_ICON "${ART}/icon.ico"
!define MUI_UNICON "${ART}/icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ART}/side.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN "$INSTDIR\Hearts.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Armenian

; The Armenian is model-translated.
!macro Text name english armenian
    LangString ${name} ${LANG_ENGLISH} "${english}"
    LangString ${name} ${LANG_ARMENIAN} "${armenian}"
!macroend
!insertmacro Text Hearts "Hearts" "Հարթս"
!insertmacro Text Welcome \
    "This installs Hearts for you. It needs no administrator and no internet.$\n$\nIf you have played before, your matches and settings stay as they are." \
    "Հարթսը կտեղադրվի քեզ համար։ Ադմինիստրատորի իրավունք և ինտերնետ պետք չեն։$\n$\nԵթե արդեն խաղացել ես, խաղերդ ու կարգավորումներդ կմնան։"
!insertmacro Text Finished \
    "Hearts is in the Start menu.$\n$\nWhen Windows asks whether it may use the network, press Allow. That is how the other laptops and phones reach it." \
    "Հարթսը (Hearts) «Start» ընտրացանկում է։$\n$\nԵրբ Windows-ը հարցնի, թե այն կարող է օգտվել ցանցից, սեղմիր «Allow», որ մյուս համակարգիչներն ու հեռախոսները կարողանան միանալ։"
!insertmacro Text DataStays \
    "This removes the game. Your matches and settings stay on this computer." \
    "Հարթսը կհեռացվի։ Խաղերիդ պատմությունն ու կարգավորումները կմնան այս համակարգչում։"
!insertmacro Text StillOpen \
    "Hearts is open. Close it, then press Retry." \
    "Հարթսը բաց է։ Փակիր այն և փորձիր նորից։"
!insertmacro Text TooOld \
    "Hearts needs Windows 10 or later." \
    "Հարթսին պետք է Windows 10 կամ ավելի նորը։"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName lanhearts
VIAddVersionKey /LANG=0 FileDescription "Hearts installer"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

; A running program cannot be opened for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro RemoveProgram
    SetDetailsPrint none ; naming each file takes longer than copying it
    !insertmacro WaitUntilClosed Hearts.exe
    !insertmacro WaitUntilClosed lanhearts.exe
    ; Whole folders go only where they are known to be ours: /D= can name any folder.
    ${If} ${FileExists} "$INSTDIR\lanhearts.exe"
        RMDir /r "$INSTDIR\program"
        RMDir /r "$INSTDIR\licences"
    ${EndIf}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${ROOT}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    ; "Get the game" hands this to a guest.
    System::Call 'kernel32::CopyFile(t "$EXEPATH", t "$INSTDIR\program\game\${KEPT_INSTALLER}", i 0)'
    CreateShortcut "${SHORTCUT}" "$INSTDIR\Hearts.exe"
    WriteRegStr HKCU "${COMMAND}" "" "$INSTDIR\lanhearts.exe"

    WriteRegStr HKCU "${LISTED}" DisplayName "Hearts (lanhearts)"
    WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\Hearts.exe"
    WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTED}" NoModify 1
    WriteRegDWORD HKCU "${LISTED}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTED}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\Hearts.exe"
    Delete "$INSTDIR\lanhearts.exe"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${COMMAND}"
    DeleteRegKey HKCU "${LISTED}"
SectionEnd
