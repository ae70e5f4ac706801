// Office Math (OMML) to LaTeX.
import { child, children, type Element, isOn, property } from '../xml.ts';

function commands(pairs: string): Map<string, string> {
  return new Map(
    pairs
      .trim()
      .split(/\s+/)
      .map((pair) => [pair.slice(0, 1), `\\${pair.slice(1)}`]),
  );
}

const symbols = commands(`
  αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho
  σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon
  ΦPhi ΨPsi ΩOmega ±pm ∓mp ×times ÷div ·cdot ⋅cdot ∙cdot ∘circ ∗ast ≤leq ≥geq ≠neq ≈approx ≡equiv ∼sim ≅cong ∝propto ≪ll ≫gg
  ∞infty ∂partial ∇nabla ∀forall ∃exists ¬neg ∧wedge ∨vee ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ∪cup ∩cap
  ∅emptyset ⊕oplus ⊗otimes ⊥perp ∥parallel ∠angle →rightarrow ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow
  ⇔Leftrightarrow ↦mapsto …ldots ⋯cdots ⋮vdots ⋱ddots ℏhbar ℓell ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ∰oiiint ⋃bigcup ⋂bigcap
  ⋁bigvee ⋀bigwedge ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| {{ }} %% ## $$ && __ \\backslash`);
const accents = commands(
  '\u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0305bar \u0306breve \u0307dot \u0308ddot \u030ccheck \u20d7vec',
);
const alphabets: Record<string, string> = { 'double-struck': 'mathbb', script: 'mathcal', fraktur: 'mathfrak' };
const functionName =
  /^(arc(sin|cos|tan)|(sin|cos|tan|cot)h?|sec|csc|log|ln|lg|exp|lim|max|min|sup|inf|det|gcd|arg|dim|ker)$/;

export function toLatex(math: Element): string {
  return tidy(sequence(math));
}

export function tidy(latex: string): string {
  return latex
    .replace(/\s+/g, ' ')
    .replace(/(?<!\\) (?=[_^}])/g, '')
    .trim();
}

function sequence(node: Element | undefined): string {
  return children(node).map(convert).join('');
}

export function characters(text: string): string {
  const plain = text
    .replace(/[\u{1d400}-\u{1d7ff}]/gu, (letter) => letter.normalize('NFKC'))
    .replace(/[\u2061-\u2064\u200b]/g, '');
  return [...plain.replaceAll('−', '-')]
    .map((character) => (symbols.has(character) ? `${symbols.get(character)} ` : character))
    .join('');
}

/** The command for the name of a function such as sin. */
export function word(text: string): string | undefined {
  return functionName.test(text.trim()) ? `\\${text.trim()} ` : undefined;
}

function run(node: Element): string {
  const text = children(node, 't')
    .map(({ textContent }) => textContent)
    .join('');
  if (!text) return '';
  if (isOn(node, 'rPr', 'nor')) return `\\text{${text.replace(/[{}%#$&_]/g, '\\$&')}}`;
  const alphabet = alphabets[property(node, 'rPr', 'scr') ?? ''];
  return alphabet ? `\\${alphabet}{${characters(text)}}` : (word(text) ?? characters(text));
}

function convert(node: Element): string {
  const name = node.localName ?? '';
  const part = (partName: string): string => sequence(child(node, partName));
  const setting = (settingName: string): string | undefined => property(node, `${name}Pr`, settingName);
  const script = (mark: string, partName: string): string => (part(partName) ? `${mark}{${part(partName)}}` : '');
  const scripts = (): string => script('_', 'sub') + script('^', 'sup');
  switch (name) {
    case 'r':
      return run(node);
    case 'f':
      if (setting('type') === 'lin') return `${group(part('num'))}/${group(part('den'))}`;
      return setting('type') === 'noBar'
        ? `{${part('num')} \\atop ${part('den')}}`
        : `\\frac{${part('num')}}{${part('den')}}`;
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return group(part('e')) + scripts();
    case 'sPre':
      return `{}${scripts()}${part('e')}`;
    case 'rad':
      return `\\sqrt${part('deg') && `[${part('deg')}]`}{${part('e')}}`;
    case 'nary':
      return `${characters(setting('chr') ?? '∫')}${scripts()} ${part('e')}`;
    case 'd': {
      const inside = children(node, 'e')
        .map(sequence)
        .join(characters(setting('sepChr') ?? '|'));
      const binomial = /^\{(.*) \\atop (.*)\}$/.exec(inside);
      if (binomial && !setting('begChr')) return `\\binom{${binomial[1]}}{${binomial[2]}}`;
      return `\\left${characters(setting('begChr') ?? '(') || '.'}${inside}\\right${characters(setting('endChr') ?? ')') || '.'}`;
    }
    case 'func':
      return `${part('fName')} ${part('e')}`;
    case 'limLow':
      return /^\\[a-z]+ $|^\\underbrace/.test(part('e'))
        ? part('e') + script('_', 'lim')
        : `\\underset{${part('lim')}}{${part('e')}}`;
    case 'limUpp':
      return `\\overset{${part('lim')}}{${part('e')}}`;
    case 'acc':
      return `${accents.get(setting('chr') ?? '') ?? '\\hat'}{${part('e')}}`;
    case 'bar':
      return `\\${setting('pos') === 'top' ? 'over' : 'under'}line{${part('e')}}`;
    case 'groupChr': {
      const mark = setting('chr') ?? '⏟';
      const side = setting('pos') === 'top' ? 'over' : 'under';
      return /[⏟⏞]/.test(mark) ? `\\${side}brace{${part('e')}}` : `\\${side}set{${characters(mark)}}{${part('e')}}`;
    }
    case 'borderBox':
      return `\\boxed{${part('e')}}`;
    case 'm':
      return environment(
        'matrix',
        children(node, 'mr').map((row) => children(row, 'e').map(sequence).join(' & ')),
      );
    case 'eqArr':
      // Here an ampersand marks the point of alignment.
      return environment(
        'aligned',
        children(node, 'e').map((row) => sequence(row).replaceAll('\\&', '&')),
      );
    default:
      return name.endsWith('Pr') || name === 'del' ? '' : sequence(node);
  }
}

export function group(latex: string): string {
  return /^(.|\\[a-zA-Z]+ ?|\\left.*\\right\W+)$/u.test(latex) ? latex : `{${latex}}`;
}

export function environment(name: string, rows: string[]): string {
  if (rows.length === 1 && !rows[0]?.includes('&')) return rows.join('');
  return `\\begin{${name}}${rows.join(' \\\\ ')}\\end{${name}}`;
}
