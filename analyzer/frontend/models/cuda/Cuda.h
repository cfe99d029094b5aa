//===- Cuda.h - Models of CUDA, and of HIP, which renames it --------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Builtins.h"

namespace offload::frontend::models::cuda {

using namespace kernels;

/// Adds the space-separated \p Names of the runtime, after "cuda" and after "hip". They succeed.
void addRuntimeCalls(Registry &Into, llvm::StringRef Names, const Model &Lower);

/// A `__device__` or `__constant__` variable that is not managed.
bool isDeviceSymbol(const clang::VarDecl &Variable);

void addLaunches(Registry &Into);
void addMemory(Registry &Into);
void addDeviceFunctions(Registry &Into);
void addHalves(Registry &Into);
void addGroups(Registry &Into);

/// Declines what is not inline PTX, or uses memory in a way that is not followed.
bool lowerAssembly(Lowering &Lowerer, const clang::Stmt &Source);
/// Lowers a toolkit's function of 16-bit floating-point numbers; declines any other.
Outcome halfFunction(Call &Site);

/// The running thread's number within its block, and how many there are.
ir::Value threadInBlock();
ir::Value blockSize();

} // namespace offload::frontend::models::cuda
