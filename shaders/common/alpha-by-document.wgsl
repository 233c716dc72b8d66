// The leave-one-out rule's terms, where each document has its own alpha. To stay within eight storage buffers,
// the other table's terms and then the own table's are copied into one.

@group(1) @binding(5) var<storage, read> bothTerms: array<vec4f>;
@group(1) @binding(6) var<storage, read> alphaTable: array<vec4f>;

fn termsOfOwn(row: u32) -> vec4f {
  return bothTerms[launch.parameters.otherRows + row];
}

fn termsOfOther(row: u32) -> vec4f {
  return bothTerms[row];
}

fn alphaOf(document: u32, i: u32) -> vec4f {
  return alphaTable[document * VECTORS + loadedAt(i)];
}
