# Prints the commands that PowerShell's own parser finds in each script of a JSON list. No script is run.
param($List)
foreach ($script in Get-Content -Raw -LiteralPath $List | ConvertFrom-Json) {
  $errors = $null
  $tree = [Management.Automation.Language.Parser]::ParseInput($script, [ref]$null, [ref]$errors)
  $commands = $tree.FindAll({ $args[0] -is [Management.Automation.Language.CommandAst] }, $true)
  ConvertTo-Json -Compress -EscapeHandling EscapeNonAscii @{
    commands = @($commands | ForEach-Object { $_.Extent.Text })
    parses = $errors.Count -eq 0
  }
}
