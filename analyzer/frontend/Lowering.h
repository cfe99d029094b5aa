//===- Lowering.h - One function, from Clang's AST to code IR -------------===//
//
// Statements are appended to the block being built. An expression's effects
// become statements at once, and what is returned is the rest: a value that
// may be used once. To use it twice, save() it.
//
// C++'s constructs nest in each other, so the parts in lower/ call each other
// through this class. Each keeps its own state to itself. Models use them all.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Source.h"
#include "analyzer/frontend/lower/CallLowering.h"
#include "analyzer/frontend/lower/ExpressionLowering.h"
#include "analyzer/frontend/lower/FunctionLowering.h"
#include "analyzer/frontend/lower/ObjectLowering.h"
#include "analyzer/frontend/lower/Scopes.h"
#include "analyzer/frontend/lower/StatementLowering.h"
#include "analyzer/frontend/lower/Variables.h"

namespace offload::frontend {

class Lowering : public CodeBuilder,
                 public FunctionLowering,
                 public Variables,
                 public Scopes,
                 public StatementLowering,
                 public ExpressionLowering,
                 public ObjectLowering,
                 public CallLowering {
public:
  Lowering(UnitLowering &Unit, ir::Function &Out, RegionNumbering &Numbering)
      : CodeBuilder(Unit, Out, Numbering), FunctionLowering(*this), Variables(*this), Scopes(*this),
        StatementLowering(*this), ExpressionLowering(*this), ObjectLowering(*this),
        CallLowering(*this) {}
  Lowering(const Lowering &) = delete;
  Lowering &operator=(const Lowering &) = delete;

  using CodeBuilder::addressOf;
  using CodeBuilder::temporary;
  using Variables::addressOf;
  using Variables::temporary;
};

} // namespace offload::frontend
