// Setting up an MLIRContext that treats this IR as the engine's does, from as few headers as can be.

import type { Code } from "../code.js";
import { namespaceOf, namespacesIn, upstreamDialects, type Dialect } from "../dialects.js";
import type { Subject } from "../subject.js";
import type { Needs } from "./needs.js";

type Extension = [header: string, registration: string];

/** Canonicalization of these asks for the bounds of values, which come as external models. */
const BOUNDED = ["affine", "gpu", "linalg", "memref", "tensor", "vector"];

const VALUE_BOUNDS = ["Affine", "Arith", "GPU", "Linalg", "MemRef", "SCF", "Tensor", "Vector"].map(
  (folder): Extension => [
    `Dialect/${folder}/IR/ValueBoundsOpInterfaceImpl`,
    `${folder.toLowerCase()}::registerValueBoundsOpInterfaceExternalModels`,
  ],
);
const TRANSFORMS = ["Debug", "IRDL", "Loop", "PDL", "Tune"].map((name): Extension => [
  `Dialect/Transform/${name}Extension/${name}Extension`,
  `transform::register${name}Extension`,
]);
const DIALECT_TRANSFORMS = Object.entries({
  affine: "Affine/TransformOps/AffineTransformOps",
  arm_neon: "ArmNeon/TransformOps/ArmNeonVectorTransformOps",
  arm_sve: "ArmSVE/TransformOps/ArmSVEVectorTransformOps",
  bufferization: "Bufferization/TransformOps/BufferizationTransformOps",
  dlti: "DLTI/TransformOps/DLTITransformOps",
  func: "Func/TransformOps/FuncTransformOps",
  gpu: "GPU/TransformOps/GPUTransformOps",
  linalg: "Linalg/TransformOps/DialectExtension",
  memref: "MemRef/TransformOps/MemRefTransformOps",
  nvgpu: "NVGPU/TransformOps/NVGPUTransformOps",
  scf: "SCF/TransformOps/SCFTransformOps",
  sparse_tensor: "SparseTensor/TransformOps/SparseTensorTransformOps",
  tensor: "Tensor/TransformOps/TensorTransformOps",
  vector: "Vector/TransformOps/VectorTransformOps",
}).map(([namespace, header]): Extension => [
  `Dialect/${header}`,
  `${namespace}::registerTransformDialectExtension`,
]);
const TENSOR_TYPES: Extension = [
  "Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl",
  "tensor::registerInferTypeOpInterfaceExternalModels",
];
const CASTS: Extension = [
  "Interfaces/CastInterfaces",
  "builtin::registerCastOpInterfaceExternalModels",
];
/** It also loads `cf`, whose operations the canonicalization of `scf` creates. */
const INLINER: Extension = [
  "Dialect/Func/Extensions/InlinerExtension",
  "func::registerInlinerExtension",
];

function extensionsFor({ scenario, outline }: Subject, namespaces: string[]): Extension[] {
  const has = (...wanted: string[]) => wanted.some((name) => namespaces.includes(name));
  const rewrites = scenario.mode === "rewrite";
  return [
    ...(rewrites && has(...BOUNDED) ? VALUE_BOUNDS : []),
    ...(has("tensor") || (rewrites && has(...BOUNDED)) ? [TENSOR_TYPES] : []),
    ...(outline.operationNames.includes("builtin.unrealized_conversion_cast") ? [CASTS] : []),
    ...(rewrites && has("scf") ? [INLINER] : []),
    ...(has("transform") ? [...TRANSFORMS, ...DIALECT_TRANSFORMS] : []),
  ];
}

function withDialects(call: string, dialects: Dialect[]): Code {
  const names = dialects.map(({ className }) => className);
  const line = `${call}<${names.join(", ")}>();`;
  if (line.length <= 78) return names.length > 0 && line;
  const aligned = names.map((name, index) => (index > 0 ? " ".repeat(call.length + 1) : "") + name);
  return `${call}<${aligned.join(",\n")}>();`.split("\n");
}

/** @param pdl the text of the patterns, and the operations that they name */
export function setUpContext(
  subject: Subject,
  pdl: { text: string; names: string[] } | undefined,
  needs: Needs,
): Code {
  const { scenario, outline, ir } = subject;
  const canonicalizes = scenario.mode === "rewrite" && scenario.rewrite.canonicalize;
  const loaded = [
    ...(pdl ? ["pdl", ...pdl.names.map(namespaceOf)] : []),
    canonicalizes ? "ub" : "",
  ];
  const parsed = [
    ...namespacesIn(ir, outline.operationNames),
    ...namespacesIn(pdl?.text ?? "", []),
  ];
  const extensions = extensionsFor(subject, [...parsed, ...loaded]);
  for (const { header } of upstreamDialects([...parsed, ...loaded])) needs.headers.add(header);
  for (const [header] of extensions) needs.headers.add(`mlir/${header}.h`);
  return [
    "DialectRegistry registry;",
    withDialects("registry.insert", upstreamDialects(parsed)),
    extensions.map(([, registration]) => `${registration}(registry);`),
    "MLIRContext context(registry);",
    "context.allowUnregisteredDialects();",
    withDialects("context.loadDialect", upstreamDialects(loaded)),
  ];
}
