# The work behind mvnw.cmd and device-drive.cmd. Prints "JAVA HOME|PATH", where the path is
# Maven's for the job "maven" and the jar's for "jar" and "hook". The job "build" is the detached
# worker that "jar" starts.
param([string] $Job)
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
$root = Split-Path (Split-Path $PSScriptRoot)
$cache = Join-Path $env:LOCALAPPDATA 'device-drive'
$sources = 'pom.xml', '.mvn', 'src/main'

function Say($text) {
    if ($Job -ne 'hook') { [Console]::Error.WriteLine("device-drive: $text") }
}

function Find-Program($name) {
    Get-Command $name -CommandType Application -ErrorAction Ignore |
        Select-Object -First 1 -ExpandProperty Source
}

# Windows PowerShell would otherwise take any line on stderr for a failure.
function Read-Output($program, $arguments) {
    $ErrorActionPreference = 'Continue'
    (& $program @arguments 2>&1 | ForEach-Object { "$_" }) -join "`n"
}

function Test-Java($folder, $program) {
    $folder -and (Test-Path -LiteralPath "$folder/bin/$program.exe") -and
        (Test-Path -LiteralPath "$folder/release") -and
        (Get-Content -Raw -LiteralPath "$folder/release") -match '(?m)^JAVA_VERSION="(\d+)' -and
        [int] $Matches[1] -ge 17
}

function Find-Java($program) {
    $named = "$env:JAVA_HOME".Trim('"').TrimEnd('\')
    if (Test-Java $named $program) { return $named }
    $java = Find-Program java
    if ($java -and (Read-Output $java '-XshowSettings:properties', '-version') -match 'java\.home = (.+)') {
        $found = $Matches[1].Trim()
        if (Test-Java $found $program) { return $found }
    }
    throw 'needs JDK 17 or newer, and found none in JAVA_HOME or on PATH. Install one from https://adoptium.net, or set JAVA_HOME to one.'
}

function Find-Maven {
    $maven = Find-Program mvn.cmd
    if ($maven -and (Read-Output $maven '-B', '-v') -match 'Apache Maven (\d+\.\d+)' -and
        [version] $Matches[1] -ge [version] '3.8') { return $maven }
    $pin = Get-Content -Raw -LiteralPath "$root/.mvn/download.properties" | ConvertFrom-StringData
    $name = "apache-maven-$($pin.version)"
    $maven = Join-Path $cache "$name/bin/mvn.cmd"
    if (Test-Path -LiteralPath $maven) { return $maven }
    $url = $env:DEVICE_DRIVE_MAVEN_URL
    if (-not $url) { $url = "https://archive.apache.org/dist/maven/maven-3/$($pin.version)/binaries/$name-bin.zip" }
    Say "no Maven 3.8 or newer on PATH; downloading Maven $($pin.version)."
    $work = New-Item -ItemType Directory -Force (Join-Path $cache "download.$PID")
    try {
        Invoke-WebRequest -UseBasicParsing $url -OutFile "$work/maven.zip"
        $sum = (Get-FileHash -LiteralPath "$work/maven.zip" -Algorithm SHA256).Hash
        if ($sum -ne $pin.zip_sha256) {
            throw "the Maven download has checksum $sum, not $($pin.zip_sha256), so it was not run."
        }
        Expand-Archive -LiteralPath "$work/maven.zip" $work
        if (-not (Test-Path -LiteralPath $maven)) { Move-Item -LiteralPath "$work/$name" $cache }
    } finally {
        Remove-Item -LiteralPath $work -Recurse -Force
    }
    $maven
}

function Get-Key {
    $sha = [Security.Cryptography.SHA256]::Create()
    $lines = $sources | ForEach-Object {
        $path = "$root/$_"
        if ([IO.File]::Exists($path)) { $path } else { [IO.Directory]::GetFiles($path, '*', 'AllDirectories') }
    } | ForEach-Object {
        $_.Substring($root.Length) + [BitConverter]::ToString($sha.ComputeHash([IO.File]::ReadAllBytes($_)))
    } | Sort-Object
    $digest = $sha.ComputeHash([Text.Encoding]::UTF8.GetBytes($lines -join "`n"))
    [BitConverter]::ToString($digest, 0, 8).Replace('-', '')
}

# Windows frees the mutex of a process that dies, so this lock cannot go stale.
function Build-Jar($key, $jar) {
    $lock = New-Object Threading.Mutex $false, "device-drive-$key"
    try { [void] $lock.WaitOne() } catch [Threading.AbandonedMutexException] { }
    if (Test-Path -LiteralPath $jar) { return }
    $entry = Split-Path $jar
    $work = Join-Path $entry 'work'
    try {
        if (Test-Path -LiteralPath $work) { Remove-Item -LiteralPath $work -Recurse -Force }
        [void] (New-Item -ItemType Directory "$work/src")
        foreach ($source in $sources) { Copy-Item -LiteralPath "$root/$source" "$work/$source" -Recurse }
        $env:JAVA_HOME = Find-Java javac
        Set-Location -LiteralPath $work
        Read-Output (Find-Maven) '-B', '-ntp', '-Dquick', '-DskipTests', 'package' |
            Set-Content -LiteralPath "$entry/build.log"
        if ($LASTEXITCODE -eq 0) { Move-Item -LiteralPath "$work/target/device-drive.jar" $jar }
        Set-Location -LiteralPath $entry
        Remove-Item -LiteralPath $work -Recurse -Force
    } catch {
        Add-Content -LiteralPath "$entry/build.log" "$_"
    }
    # A jar in use cannot be deleted on Windows, which protects running servers.
    Get-ChildItem -LiteralPath (Split-Path $entry) | Sort-Object LastWriteTime -Descending |
        Select-Object -Skip 4 | Remove-Item -Recurse -Force -ErrorAction Ignore
}

function Find-Jar {
    $jar = Join-Path $root 'device-drive.jar'
    if (Test-Path -LiteralPath $jar) { return $jar }
    $key = Get-Key
    $jar = Join-Path $cache "builds/$key/device-drive.jar"
    if (Test-Path -LiteralPath $jar) { return $jar }
    if ($Job -eq 'hook') { throw 'not built' }
    if ($Job -eq 'build') { Build-Jar $key $jar; exit }
    [void] (Find-Java javac)
    $log = Join-Path (Split-Path $jar) 'build.log'
    Say "building, once for these sources. If the host gives up first, the build carries on. Log: $log"
    $arguments = "-NoProfile -NonInteractive -ExecutionPolicy Bypass -File `"$PSCommandPath`" build"
    (Start-Process powershell $arguments -WindowStyle Hidden -PassThru).WaitForExit()
    if (-not (Test-Path -LiteralPath $jar)) { throw "the build failed. See $log" }
    $jar
}

try {
    if ($Job -eq 'maven') {
        $env:JAVA_HOME = Find-Java javac
        "$env:JAVA_HOME|$(Find-Maven)"
    } else {
        "$(Find-Java java)|$(Find-Jar)"
    }
} catch {
    Say $_
    exit 1
}
