//===- DeviceFile.h - Reading one device file -----------------------------===//
//
// The only code that knows YAML. What the keys mean depends on the file's kind,
// which may come from the file that it extends, so values stay text here.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Machines.h"

#include "llvm/Support/Error.h"

namespace offload::costmodel {

struct WrittenFigure {
  std::string Key; ///< In lower case.
  std::string Value;
  std::vector<std::string> Range;
  std::vector<std::pair<std::string, std::string>> BySize;
  Source From;
  unsigned Line = 0;
};

struct DeviceFile {
  std::string Path;
  std::optional<DescriptionKind> Kind;
  std::string Name, Title, Extends;
  unsigned ExtendsLine = 0;
  std::vector<std::string> PciIds, DefaultFor;
  std::vector<WrittenFigure> Figures;
};

/// \p Path is for messages.
llvm::Expected<DeviceFile> parseDeviceFile(llvm::StringRef Text, llvm::StringRef Path);

/// "FILE:LINE: CAUSE", without the line if it is 0.
llvm::Error errorAt(llvm::StringRef File, unsigned Line, const llvm::Twine &Cause);

} // namespace offload::costmodel
