// Allocating, copying and filling memory.

#include "analyzer/frontend/models/libc/Libc.h"

namespace offload::frontend::models::libc {

namespace {

Outcome copyBytes(Call &Site) {
  const clang::Expr *To = Site.expression(0);
  const clang::QualType Element =
      (To ? To->IgnoreImpCasts()->getType() : Site.type(0))->getPointeeType();
  const std::vector<ir::Value> Given = Site.scalars();
  Site.block([&] {
    Site.Lowerer.copy(Given[0], Given[1], Given[2],
                      Element.isNull() ? ir::Type() : Site.Lowerer.typeOf(Element),
                      ir::Direction::OnHost);
  });
  return Given[0];
}

Outcome fillBytes(Call &Site) {
  const std::vector<ir::Value> Given = Site.scalars();
  Site.block([&] {
    Site.Lowerer.fill(Given[0], Given[2], Given[1]);
    Site.Lowerer.lastStatement().Number = static_cast<int64_t>(ir::Direction::OnHost);
  });
  return Given[0];
}

Outcome reallocate(Call &Site) {
  return Site.Lowerer.resultOf(
      Site.Lowerer.emit(ir::StmtKind::Alloc, {Site.scalar(1), Site.scalar(0)}), ir::PointerType);
}

} // namespace

void addMemory(Registry &Into) {
  addEach(Into, "malloc valloc alloca _mm_malloc mkl_malloc fftw_malloc fftwf_malloc",
          taking(1, [](Call &Site) { return Site.Lowerer.allocate(Site.scalar(0)); }));
  Into.add({"operator new", "operator new[]"},
           [](Call &Site) { return Site.Lowerer.allocate(Site.scalar(0)); });
  addEach(Into, "aligned_alloc memalign",
          taking(2, [](Call &Site) { return Site.Lowerer.allocate(Site.scalar(1)); }));
  addEach(Into, "calloc", taking(2, [](Call &Site) {
            const ir::Value Bytes = Site.scalar(0) * Site.scalar(1);
            ir::Value Memory = Site.Lowerer.allocate(Bytes);
            Site.Lowerer.fill(Memory, Bytes, ir::integer(0));
            return Memory;
          }));
  addEach(Into, "posix_memalign", taking(3, [](Call &Site) {
            const ir::Value Place = Site.scalar(0);
            Site.Lowerer.assign(Place, Site.Lowerer.allocate(Site.scalar(2)));
            return ir::integer(0, ir::IntType);
          }));
  addEach(Into, "realloc", taking(2, reallocate));
  const Model Release = taking(1, [](Call &Site) {
    Site.Lowerer.release(Site.scalar(0), ir::Deallocator::OfHost);
    return Nothing;
  });
  addEach(Into, "free _mm_free mkl_free fftw_free fftwf_free", Release);
  Into.add({"operator delete", "operator delete[]"}, Release);

  addEach(Into, "memcpy memmove __memcpy_chk __memmove_chk", taking(3, copyBytes));
  addEach(Into, "memset __memset_chk", taking(3, fillBytes));
  addEach(Into, "memcmp bcmp", taking(3, [](Call &Site) {
            for (const size_t Side : {0, 1}) {
              Site.Lowerer.read(Site.scalar(Side), Site.scalar(2));
              Site.Lowerer.lastStatement().Number = static_cast<int64_t>(ir::Direction::OnHost);
            }
            Site.Lowerer.opaque(ir::Obstacle::HostLibrary,
                                "calls the library function '" + Site.name() + "'", {});
            return Site.unknownResult();
          }));
  addEach(Into, "bzero", taking(2, [](Call &Site) {
            Site.Lowerer.fill(Site.scalar(0), Site.scalar(1), ir::integer(0));
            return Nothing;
          }));
}

} // namespace offload::frontend::models::libc
