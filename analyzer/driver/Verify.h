//===- Verify.h - Running a program before and after its edits ------------===//
//
// The only place where the user's code is run, and only on request. The edited
// program is built with the host as its offload device. That device has memory of
// its own, so a missing copy gives the wrong answer that it would on a GPU.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/driver/SourceTexts.h"

namespace offload::driver {

/// What the OpenMP runtime logged in the run of the edited program.
struct MeasuredCopies {
  uint64_t BytesIn = 0, BytesOut = 0, Launches = 0;

  std::string text() const;
};

/// Builds \p Opened as it is and with \p Edited, and runs both with --argv. Fails unless they print
/// the same and end in the same way.
llvm::Expected<MeasuredCopies> verifyEdits(const Project &Opened, const SourceTexts &Edited);

} // namespace offload::driver
