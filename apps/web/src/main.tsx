import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.js';
import './styles/theme.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/jobs.css';
import './styles/review.css';

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
