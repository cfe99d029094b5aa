//===- Json.h - The saved form of a result --------------------------------===//
//
// result.schema.json beside this file describes it. Fields may be added within
// a version, so the reader skips those that it does not know.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Result.h"

#include "llvm/Support/Error.h"

namespace offload::result {

/// Rises when a field changes its meaning or goes away.
constexpr int SchemaVersion = 1;

void writeJson(const Result &R, llvm::raw_ostream &OS);

/// An error names the field at fault, or says that the format is newer than this tool.
llvm::Expected<Result> readJson(llvm::StringRef Text);

} // namespace offload::result
