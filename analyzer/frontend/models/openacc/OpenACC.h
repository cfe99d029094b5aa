//===- OpenACC.h - The parts of the OpenACC model -------------------------===//

#pragma once

#include "analyzer/frontend/models/directives/Construct.h"

namespace offload::frontend::models::openacc {

/// Declines what is no OpenACC construct.
bool lowerConstruct(Lowering &Lowerer, const clang::Stmt &Source);

/// Whether a `declare` directive keeps \p Global on the device for the program's whole life.
bool isDeclaredOnDevice(const clang::VarDecl &Global);

} // namespace offload::frontend::models::openacc
