const PATHS = {
  info: 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M8 7v4.5M8 4.5v1.2',
  warning: 'M8 1.8L14.6 13.8H1.4ZM8 6v4M8 11v1.2',
  error: 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M5.5 5.5l5 5M10.5 5.5l-5 5',
  save: 'M8 2v8.5M4.8 7.5L8 10.7l3.2-3.2M3 13.5h10',
  zoomIn: 'M3 8.5h11M8.5 3v11',
  zoomOut: 'M3 8.5h11',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; title: string; onClick: () => void }) {
  return (
    <button class="tool" title={props.title} aria-label={props.title} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
