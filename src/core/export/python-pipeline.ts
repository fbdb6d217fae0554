import { MIN_LEVEL_ROWS } from '../features/category-encoding';
import { MAX_WORDS } from '../features/text-encoding';
import type { Model } from '../model/model';
import { text } from './python-literals';

/** The script's `make_model`: the preprocessing of core/features, then the classifier. */
export function pipeline(model: Model): string {
  const { encoder, choices } = model;
  const steps = [];
  if (encoder.numbers.length > 0) {
    steps.push(`(make_pipeline(SimpleImputer(keep_empty_features=True)${scaler(model)}), NUMBERS)`);
  }
  if (encoder.categories.some(({ pooled }) => pooled.length === 0)) {
    steps.push('(OneHotEncoder(handle_unknown="ignore"), CATEGORIES)');
  }
  if (encoder.categories.some(({ pooled }) => pooled.length > 0)) {
    steps.push(
      `(OneHotEncoder(min_frequency=${MIN_LEVEL_ROWS}, handle_unknown="infrequent_if_exist"), POOLED)`,
    );
  }
  for (const { name } of encoder.texts) {
    steps.push(`(TfidfVectorizer(analyzer=words, max_features=${MAX_WORDS}), ${text(name)})`);
  }
  return `def make_model():
    features = make_column_transformer(
${steps.map((step) => `        ${step},`).join('\n')}
    )
    classifier = ${choices.loss === 'logistic' ? logistic(model) : svc(model)}
    return make_pipeline(features, classifier)`;
}

/**
 * With scaling off the columns are still centred. That moves only the bias, except for a
 * polynomial, and LIBSVM's single-precision cache needs it when values have large offsets.
 */
function scaler({ choices }: Model): string {
  if (choices.scale) return ', StandardScaler()';
  return choices.kernel === 'poly' ? '' : ', StandardScaler(with_std=False)';
}

function common({ choices }: Model): string[] {
  return [`C=${choices.C}`, ...(choices.balanced ? ['class_weight="balanced"'] : [])];
}

function logistic(model: Model): string {
  const options = [...common(model), 'solver="newton-cg"', 'tol=1e-8', 'max_iter=1000'];
  const binary = `LogisticRegression(${options.join(', ')})`;
  return model.label.classes.length === 2 ? binary : `OneVsOneClassifier(${binary})`;
}

function svc(model: Model): string {
  const { choices, classifier, label } = model;
  const options = [`kernel="${choices.kernel}"`, ...common(model)];
  if (classifier.kind === 'kernel') {
    const { kernel } = classifier;
    // "scale" would be taken after the centring, and so differ from ours with scaling off.
    const isDefault = choices.gamma === undefined && choices.scale;
    options.push(`gamma=${isDefault ? '"scale"' : kernel.gamma}`);
    if (kernel.kind === 'poly') options.push(`degree=${kernel.degree}`, 'coef0=1');
  }
  if (label.classes.length > 2) options.push('break_ties=True');
  return `SVC(${[...options, 'tol=1e-4', 'cache_size=1000'].join(', ')})`;
}
