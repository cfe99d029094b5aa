#include "analyzer/driver/CalibrateCommand.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "costmodel/Calibrate.h"

namespace offload::driver {

llvm::Expected<ExitStatus> runCalibrate(const Options &Asked) {
  if (Asked.Operands.size() > 1)
    return llvm::createStringError("'calibrate' takes one name at most");
  const bool ToFile = !Asked.OutputPath.empty() && Asked.OutputPath != "-";
  llvm::StringRef Name = ToFile ? llvm::sys::path::stem(Asked.OutputPath) : "this-host";
  if (!Asked.Operands.empty())
    Name = Asked.Operands.front();
  printNote("measuring for a few seconds; keep the machine idle");
  if (llvm::Error Problem = writeOutput(Asked.OutputPath, [&](llvm::raw_ostream &OS) {
        OS << costmodel::calibrateHost(Name);
        return llvm::Error::success();
      }))
    return Problem;
  if (ToFile)
    printNote("use it with --host " + Asked.OutputPath);
  return ExitStatus::Success;
}

} // namespace offload::driver
