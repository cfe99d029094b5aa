//===- Operations.h - The machine operations behind a source operation ----===//

#pragma once

#include "analyzer/advice/timing/FactTable.h"
#include "analyzer/ir/Effects.h"
#include "costmodel/Operation.h"

namespace offload::advice {

struct MachineOperation {
  costmodel::Operation Opcode = costmodel::Operation::Add;
  costmodel::Number Ty = costmodel::Number::I32;
  double Count = 1;
  bool IsSquare = false;   ///< As in costmodel::Instruction.
  double MultiplyAdds = 0; ///< Likewise.
};

costmodel::Number numberOf(ir::Type Ty);

bool isApproximateDivision(const ir::Work &Step);

/// \p Repeated are the loops inside a thread, out of which a compiler can move a reciprocal.
MachineOperation selectOperation(const ir::Work &Step, LoopMask Repeated, bool AtRunTime,
                                 const FactTable &Facts);

MachineOperation selectIntegerDivision(const Expr &Divisor, bool IsInSource, costmodel::Number Ty,
                                       LoopMask Repeated);

} // namespace offload::advice
