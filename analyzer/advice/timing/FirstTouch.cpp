#include "analyzer/advice/timing/FirstTouch.h"

namespace offload::advice {

std::vector<FirstTouch> findFirstTouches(const ir::EffectTree &Tree) {
  using Storage = ir::Object::Storage;
  llvm::DenseMap<const ir::Object *, std::vector<const ir::Node *>> Untouched;
  // Before any other function, a caller may have written the globals.
  if (Tree.IsMain)
    for (const ir::Object &Array : Tree.Objects)
      if (Array.Kind == Storage::Global && Array.Bytes)
        Untouched[&Array];
  std::vector<FirstTouch> Found;
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto *Made = At.back()->as<ir::Alloc>();
        Made && Made->Target->Kind == Storage::Heap && Made->Target->Bytes &&
        (Made->Target->AddressSpace == ir::Space::Host ||
         Made->Target->AddressSpace == ir::Space::Managed))
      Untouched[Made->Target] = At.vec();
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || !Touch->Write || Touch->Scalar)
      return true;
    // calloc clears nothing: its pages come from the system as zeros.
    const auto Fresh = Untouched.find(Touch->At.Target);
    if (Fresh == Untouched.end() ||
        (!Fresh->second.empty() && Fresh->second.back()->Where == At.back()->Where))
      return true;
    Found.push_back({Fresh->first, At.vec(), std::move(Fresh->second)});
    Untouched.erase(Fresh);
    return true;
  });
  return Found;
}

} // namespace offload::advice
