// Our own scripts, where the type checker knows whose method each name is.
import { isIdentifier, isPropertyAccessExpression, isTypeNode } from "typescript/ast/is";
import { API } from "typescript/sync";
import { entryAt, homesOf } from "./support.mjs";

function identifiersIn(node, found = []) {
  if (isIdentifier(node)) found.push(node);
  else if (!isTypeNode(node)) node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

const isOnClass = ({ parent }) => /^[A-Z]/.test(parent.expression?.text ?? "");

/** The tables have no mixins, such as NavigatorLocks, so this also tries what inherits them. */
function ownersOf(checker, symbol, node) {
  const lineage = (type) => {
    const declared = type?.getSymbol() && checker.getDeclaredTypeOfSymbol(type.getSymbol());
    const bases = declared?.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return [type?.getSymbol()?.name, ...bases.flatMap(lineage)];
  };
  const owners = [symbol.getParent()?.name];
  if (isPropertyAccessExpression(node.parent) && node.parent.name === node) {
    const receiver = node.parent.expression;
    if (isOnClass(node)) owners.push(receiver.text);
    owners.push(...lineage(checker.getNonNullableType(checker.getTypeAtLocation(receiver))));
  } else owners.push("Window");
  return owners.filter(Boolean).map((name) => name.replace(/^Readonly|Constructor$/g, ""));
}

/** The platform's features that a project uses, as [path, file], and all the names in it. */
export function readSources(config) {
  const api = new API();
  const { program, checker } = api
    .createSnapshot({ openProjects: [config] })
    .getConfiguredProject(config);
  const [uses, names] = [[], new Set()];
  for (const file of program
    .getSourceFileNames()
    .filter((name) => !/node_modules|\.d\./.test(name))) {
    const nodes = identifiersIn(program.getSourceFile(file));
    checker.getSymbolAtLocation(nodes).forEach((symbol, index) => {
      const { text } = nodes[index];
      names.add(text);
      if (!/\/lib\.[\w.]+\.d\.ts$/.test(symbol?.declarations[0]?.path)) return;
      const members = ownersOf(checker, symbol, nodes[index])
        .flatMap(homesOf)
        .map((home) => `${home}.${text}`)
        .map((path) =>
          isOnClass(nodes[index]) && entryAt(`${path}_static`) ? `${path}_static` : path,
        );
      for (const path of [...homesOf(text), ...members]) uses.push([path, file]);
    });
  }
  api.close();
  return { uses, names };
}
