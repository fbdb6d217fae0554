// The bundler gathers imported stylesheets into dist/panel.css.
declare module '*.css';
