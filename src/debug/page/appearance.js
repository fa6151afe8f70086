// The theme, and the sizes of the panels.

const root = document.documentElement;

/** A browser may refuse a page its storage, and then the choice just does not last. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @param {() => void} onChange */
export function followTheme(onChange) {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => {
    root.dataset.theme = storage()?.getItem('larch-theme') ?? (dark.matches ? 'dark' : 'light');
    onChange();
  };
  dark.addEventListener('change', apply);
  apply();
}

export function toggleTheme() {
  root.dataset.theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
  storage()?.setItem('larch-theme', root.dataset.theme);
}

/** Dragging a `.splitter` sizes the panel that its `aria-controls` names. */
export function enableSplitters() {
  for (const splitter of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('.splitter'))) {
    const panel = /** @type {HTMLElement} */ (document.getElementById(splitter.getAttribute('aria-controls') ?? ''));
    splitter.addEventListener('pointerdown', event => {
      event.preventDefault();
      splitter.setPointerCapture(event.pointerId);
    });
    splitter.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (!splitter.hasPointerCapture(pointerId)) return;
      const { left, right, bottom } = panel.getBoundingClientRect();
      const width = splitter.previousElementSibling === panel ? clientX - left : right - clientX;
      panel.style.flexBasis = `${splitter.ariaOrientation === 'horizontal' ? bottom - clientY : width}px`;
    });
  }
}
