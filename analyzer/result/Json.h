//===- Json.h - The saved form of a result --------------------------------===//
//
// result.schema.json beside this file describes it. Fields may be added within
// a version, so the reader skips those that it does not know.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Variants.h"

#include "llvm/Support/Error.h"

namespace offload::result {

/// Rises when a field changes its meaning or goes away.
constexpr int SchemaVersion = 1;

void writeJson(const Result &R, llvm::raw_ostream &OS, const Variants &Others = {});

/// An error names the field at fault, or says that the format is newer than this tool.
llvm::Expected<Result> readJson(llvm::StringRef Text, Variants *Others = nullptr);

} // namespace offload::result
