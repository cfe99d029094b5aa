//===- Libraries.h - CUB, cuRAND, cuFFT, cuSPARSE, NCCL and their HIP twins -===//
//
// Most of their calls are rows: a name, and a word for each argument.
//
//   _          does not matter
//   n          any other plain word names a number
//   in[n+1]    an array that is read; out is written, and io both
//   out?[n]    at most so many elements are
//   out[*]     any of the array may be
//   type       an enumerator of NCCL's that gives the arrays' element type
//   scratch    CUB's storage, then its size: a null pointer only asks for that
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Elements.h"

namespace offload::frontend::models::gpulibs {

using namespace kernels;

enum class Work : uint8_t {
  Moves,        ///< One pass over the arrays.
  Combines,     ///< The same, with one operation for each element of the first.
  RadixSorts,   ///< One pass for each byte of an element of the first.
  Communicates, ///< It waits for other devices, so it has no time.
};

struct Row {
  llvm::StringLiteral Names; ///< Space-separated.
  llvm::StringLiteral Arguments;
  Work Does = Work::Moves;
};

/// Adds each name of \p Rows after each of \p Prefixes. A row declines a call that it does not fit.
void addRows(Registry &Into, llvm::StringRef Library, llvm::ArrayRef<llvm::StringRef> Prefixes,
             llvm::ArrayRef<Row> Rows);

/// Emits \p Body as the region of the call.
void onDevice(Call &Site, llvm::StringRef Library, Builder Body);

void addCub(Registry &Into);
void addFft(Registry &Into);
void addSparse(Registry &Into);

} // namespace offload::frontend::models::gpulibs
