#include "analyzer/frontend/lower/FastMath.h"

#include "analyzer/frontend/commands/Command.h"
#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/ir/Dialects.h"

#include "clang/AST/Attr.h"

namespace offload::frontend {

bool usesFastMath(const Lowering &Lowerer, ir::Type Ty) {
  const clang::FunctionDecl *Caller = Lowerer.definition();
  return Ty.Kind == ir::TypeKind::Float && Ty.Bytes == sizeof(float) && Caller &&
         (Caller->hasAttr<clang::CUDAGlobalAttr>() || Caller->hasAttr<clang::CUDADeviceAttr>()) &&
         models::kernels::isDefined(Lowerer.context(), build::FastMath);
}

ir::Value approximateDivision(ir::Value Quotient) {
  Quotient.Text = ir::approximationOf("divide");
  return Quotient;
}

} // namespace offload::frontend
