import { render } from 'preact';
import { App } from './app';
import './styles/page.css';
import './styles/states.css';
import './styles/controls.css';
import './styles/charts.css';
import './styles/tables.css';

render(<App />, document.body);
