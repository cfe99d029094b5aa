//===- Check.h - Whether a device file's figures can be believed ----------===//

#pragma once

#include "costmodel/DeviceFile.h"

namespace offload::costmodel {

/// \p Written of the file at \p Path in base units, if its key is known and its value plausible.
llvm::Expected<Figure> checkFigure(const WrittenFigure &Written, DescriptionKind Kind,
                                   llvm::StringRef Path);

/// Fails if a figure is missing, or if some contradict each other.
llvm::Error checkWhole(const Description &About, llvm::StringRef Path);

} // namespace offload::costmodel
