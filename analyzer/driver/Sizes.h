//===- Sizes.h - Numbers as people type them ------------------------------===//

#pragma once

#include "analyzer/evaluate/Inputs.h"

#include "llvm/Support/Error.h"

namespace offload::driver {

/// A whole number, exactly: 1000000, 1e6, 2.5e6, 1,000,000, 1_000_000, 1'000'000, 0x100, 2^20.
/// What could mean two things, such as 1.000 or 4k, is refused.
llvm::Expected<Integer> parseSize(llvm::StringRef Text);

/// A fraction of one, from "5%" or "0.05".
llvm::Expected<double> parseShare(llvm::StringRef Text);

/// [FUNCTION:]NAME=VALUE
llvm::Expected<evaluate::Param> parseParam(llvm::StringRef Text, Remark Origin);

} // namespace offload::driver
