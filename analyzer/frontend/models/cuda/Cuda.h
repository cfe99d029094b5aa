//===- Cuda.h - Models of CUDA, and of HIP, which renames it --------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Builtins.h"

namespace offload::frontend::models::cuda {

using namespace kernels;

constexpr int64_t WarpSize = 32;

/// Adds the space-separated \p Names of the runtime, after "cuda" and after "hip". They succeed.
void addRuntimeCalls(Registry &Into, llvm::StringRef Names, const Model &Lower);

/// A `__device__` or `__constant__` variable that is not managed.
bool isDeviceSymbol(const clang::VarDecl &Variable);

void addLaunches(Registry &Into);
void addMemory(Registry &Into);
void addDeviceFunctions(Registry &Into);
void addHalves(Registry &Into);
void addGroups(Registry &Into);
void addMatrices(Registry &Into);

/// Declines what is not inline PTX, or uses memory in a way that is not followed.
bool lowerAssembly(Lowering &Lowerer, const clang::Stmt &Source);
/// Lowers a toolkit's function of 16-bit floating-point numbers; declines any other.
Outcome halfFunction(Call &Site);

/// What a lane gets of a product of matrices with elements of the type \p Factor, for which it has
/// \p Inputs and does \p MultiplyAdds.
ir::Value matrixProduct(Lowering &Lowerer, ir::Type Factor, std::vector<ir::Value> Inputs,
                        int64_t MultiplyAdds);

/// The running thread's number within its block, and how many there are.
ir::Value threadInBlock();
ir::Value blockSize();

} // namespace offload::frontend::models::cuda
