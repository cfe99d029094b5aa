//===- OpenCL.h - Models of OpenCL, on both sides -------------------------===//
//
// A cl_mem is a pointer to its memory on the device. Programs and kernels are
// records whose slots say which source they stand for and what the arguments
// are. The C++ bindings hold one such handle each, in their first bytes.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Launch.h"

namespace offload::frontend::models::opencl {

using namespace kernels;

inline ir::Value handleIn(const ir::Value &Object) { return ir::load(Object, ir::PointerType); }

/// Adds a function of the model's own, which takes pointers only.
void defineHelper(UnitLowering &Unit, std::string Key, llvm::StringRef Name, unsigned Pointers,
                  llvm::function_ref<void(Lowering &, llvm::ArrayRef<ir::Value>)> Body);
/// Adds the unit's kernels, and the function that createKernel() picks among them with.
void addChooser(UnitLowering &Unit, ir::Unit &Into);

/// With \p Flags as for clCreateBuffer.
ir::Value createBuffer(Lowering &Lowerer, const ir::Value &Flags, const ir::Value &Bytes,
                       const ir::Value &Host);
/// Its source is whatever \p Text, which may be null, is made from.
ir::Value createProgram(Lowering &Lowerer, const clang::Expr *Text);
void buildProgram(Call &Site, const ir::Value &Program);
/// \p Name is the address of a C string.
ir::Value createKernel(Lowering &Lowerer, const ir::Value &Program, const ir::Value &Name);

/// What a kernel object keeps apart, so that an argument can be set without knowing its type.
enum class Argument { Pointer, Integer };
ir::Value placeOf(Lowering &Lowerer, const ir::Value &Kernel, const ir::Value &Index, Argument As);
void setArgument(Lowering &Lowerer, const ir::Value &Kernel, const ir::Value &Index,
                 const Operand &To);
/// As clSetKernelArg does, with the arguments from \p First on.
Outcome setArgumentAt(Call &Site, const ir::Value &Kernel, size_t First);

/// The GroupSize of the axes counts only if \p HasGroups.
void enqueueKernel(Call &Site, const ir::Value &Kernel, const clang::Expr *Named,
                   std::vector<GridAxis> Grid, ir::Value HasGroups);
/// Stores success through the last argument, if that is a pointer to a status.
void reportSuccess(Call &Site);

/// Each takes its arguments from \p Buffer on, as both the C call and the C++ method do.
Outcome readOrWrite(Call &Site, size_t Buffer);
Outcome copyBuffer(Call &Site, size_t Buffer);

void addBindings(Registry &Into);
void addKernelLanguage(Registry &Into);

} // namespace offload::frontend::models::opencl
