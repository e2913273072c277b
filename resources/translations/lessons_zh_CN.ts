<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
 <context>
  <name>Margin</name>
  <message>
   <source>1. The sample space</source>
   <translation>1. 样本空间</translation>
  </message>
  <message>
   <source>2. The hyperplane</source>
   <translation>2. 超平面</translation>
  </message>
  <message>
   <source>3. The functional margin</source>
   <translation>3. 函数间隔</translation>
  </message>
  <message>
   <source>4. The geometric margin</source>
   <translation>4. 几何间隔</translation>
  </message>
  <message>
   <source>5. L1, L2 and the Gap</source>
   <translation>5. 间隔边界与最大间隔</translation>
  </message>
  <message>
   <source>6. Support vectors</source>
   <translation>6. 支持向量</translation>
  </message>
  <message>
   <source>7. The soft margin</source>
   <translation>7. 软间隔</translation>
  </message>
  <message>
   <source>8. Kernels</source>
   <translation>8. 核方法</translation>
  </message>
  <message>
   <source>9. From score to probability</source>
   <translation>9. 从得分到概率</translation>
  </message>
  <message>
   <source>10. Odds and the logit</source>
   <translation>10. 几率与对数几率</translation>
  </message>
  <message>
   <source>11. From likelihood to cross-entropy</source>
   <translation>11. 从似然函数到交叉熵</translation>
  </message>
  <message>
   <source>12. Training</source>
   <translation>12. 训练</translation>
  </message>
  <message>
   <source>13. The sigmoid is a two-class softmax</source>
   <translation>13. Sigmoid 与二分类 Softmax</translation>
  </message>
  <message>
   <source>14. One data set, four models</source>
   <translation>14. 一个数据集，四种模型</translation>
  </message>
  <message>
   <source>15. Many classes</source>
   <translation>15. 多分类</translation>
  </message>
  <message>
   <source>16. A rare class</source>
   <translation>16. 类别不平衡</translation>
  </message>
  <message>
   <source>17. Choosing C and γ</source>
   <translation>17. 选择 C 和 γ</translation>
  </message>
  <message>
   <source>18. The lift and the kernel trick</source>
   <translation>18. 升维与核技巧</translation>
  </message>
  <message>
   <source>19. Duality and KKT</source>
   <translation>19. 对偶问题与 KKT 条件</translation>
  </message>
  <message>
   <source>20. Margins beyond classification</source>
   <translation>20. 从分类到异常检测与回归</translation>
  </message>
  <message>
   <source>The sample space</source>
   <translation>样本空间</translation>
  </message>
  <message>
   <source>Each person is a point</source>
   <translation>每个人是一个样本点</translation>
  </message>
  <message>
   <source>Can two measurements tell men from women? Each of these [[n]] synthetic adults is one point $x = (x_1, x_2)$, with height across and weight up. The plane of all possible pairs is the sample space.

The selected man is [[x1]] cm tall and weighs [[x2]] kg.</source>
   <translation>只凭两项测量值，能区分男女吗？图中是 [[n]] 位成年人的合成数据，每人对应一个样本点 $x = (x_1, x_2)$，横轴为身高，纵轴为体重。所有可能的取值构成的平面称为样本空间。

选中的男性身高 [[x1]] 厘米，体重 [[x2]] 千克。</translation>
  </message>
  <message>
   <source>Select one of the women.</source>
   <translation>选中一位女性。</translation>
  </message>
  <message>
   <source>The women are the crosses. Click exactly on one: a click on empty space adds a point.</source>
   <translation>叉号表示女性。要点准：单击空白处会添加样本点。</translation>
  </message>
  <message>
   <source>She is the point ([[x1]], [[x2]]). That is all that a classifier knows of her.</source>
   <translation>她对应样本点 ([[x1]], [[x2]])。分类器能用到的信息只有这两个数。</translation>
  </message>
  <message>
   <source>A label is not an axis</source>
   <translation>类别标记不是坐标</translation>
  </message>
  <message>
   <source>At school, $y$ was the vertical axis. Here both axes are measurements, and $y$ is the label, the answer to be predicted. Only the marker shows it: a circle is $y = +1$ and a cross is $y = -1$.</source>
   <translation>中学里 $y$ 表示纵坐标。这里两个坐标都是特征，$y$ 则是类别标记，即要预测的结果，在图中只用形状表示：圆点为 $y = +1$，叉号为 $y = -1$。</translation>
  </message>
  <message>
   <source>Flip the label of the selected circle. Does it move?</source>
   <translation>切换选中圆点的类别。它的位置会变吗？</translation>
  </message>
  <message>
   <source>With a circle selected, press “Flip the label”.</source>
   <translation>选中圆点后，按“切换类别”。</translation>
  </message>
  <message>
   <source>Its label changed, and its place did not.</source>
   <translation>类别标记变了，位置不变。</translation>
  </message>
  <message>
   <source>A classifier divides the space</source>
   <translation>分类器划分样本空间</translation>
  </message>
  <message>
   <source>A classifier cuts the sample space into regions, one for each label, and gives a newcomer the label of the region that they fall in. The simplest cut is a straight line.

The crosshair is the probe: a newcomer of [[x1]] cm and [[x2]] kg, who is predicted to be a woman.</source>
   <translation>分类器把样本空间划分成若干区域，每个区域对应一类；新样本落入哪个区域，就判为哪一类。最简单的划分是用一条直线。

十字标记是探针，代表身高 [[x1]] 厘米、体重 [[x2]] 千克的新样本，预测结果为女性。</translation>
  </message>
  <message>
   <source>Drag the probe to where the prediction is “man”.</source>
   <translation>把探针拖到预测为“男性”的区域。</translation>
  </message>
  <message>
   <source>Take it across the line, up and to the right.</source>
   <translation>向右上方拖，越过直线。</translation>
  </message>
  <message>
   <source>At [[x1]] cm and [[x2]] kg the prediction is +1. It changed at the line.</source>
   <translation>身高 [[x1]] 厘米、体重 [[x2]] 千克，预测为 +1。一越过直线，预测就变了。</translation>
  </message>
  <message>
   <source>Learning is choosing the line</source>
   <translation>学习就是选择直线</translation>
  </message>
  <message>
   <source>This line looks at height alone, and it gets [[errors]] of the [[n]] people wrong. They are marked. To learn is to use the labelled points to choose a better line.

The two clouds overlap, so no line gets everybody right.</source>
   <translation>这条直线只考虑身高，[[n]] 人中分错了 [[errors]] 人，图中已标出。所谓学习，就是根据已知类别的样本选出更好的直线。

两类样本有重叠，任何直线都不能全部分对。</translation>
  </message>
  <message>
   <source>Shift and turn the line until at most 10 people are misclassified. Now: [[errors]].</source>
   <translation>平移、旋转直线，使误分类不超过 10 人。当前：[[errors]] 人。</translation>
  </message>
  <message>
   <source>Drag the line to shift it, and drag one of its handles to turn it.</source>
   <translation>拖动直线可平移，拖动手柄可旋转。</translation>
  </message>
  <message>
   <source>Down to [[errors]]. The next lessons make “better” precise.</source>
   <translation>已降到 [[errors]] 人。怎样才算“更好”，后面几课会给出严格的定义。</translation>
  </message>
  <message>
   <source>The hyperplane</source>
   <translation>超平面</translation>
  </message>
  <message>
   <source>A score for every point</source>
   <translation>每个点都有得分</translation>
  </message>
  <message>
   <source>A linear classifier gives each point a score, $$f(x) = w \cdot x + b$$ and predicts $+1$ where $f \ge 0$ and $-1$ elsewhere. The places where $f = 0$ form the hyperplane: in two dimensions, a line.

Here $w = ([[w1]], [[w2]])$ and $b = [[b]]$, so the selected point ([[x1]], [[x2]]) scores $f = [[f]]$.</source>
   <translation>线性分类器为每个点算出一个得分，即决策函数值：$$f(x) = w \cdot x + b$$ $f \ge 0$ 时预测为 $+1$，否则预测为 $-1$。满足 $f = 0$ 的点构成超平面，在二维情形就是直线。

这里 $w = ([[w1]], [[w2]])$，$b = [[b]]$，选中的点 ([[x1]], [[x2]]) 得分为 $f = [[f]]$。</translation>
  </message>
  <message>
   <source>Select a point whose score is negative.</source>
   <translation>选中一个得分为负的点。</translation>
  </message>
  <message>
   <source>The sign of f changes at the line. Look on the other side.</source>
   <translation>直线两侧 f 的符号相反，到另一侧找。</translation>
  </message>
  <message>
   <source>([[x1]], [[x2]]) scores [[f]], so it is predicted −1.</source>
   <translation>([[x1]], [[x2]]) 的得分为 [[f]]，预测为 −1。</translation>
  </message>
  <message>
   <source>w turns it, b shifts it</source>
   <translation>w 定方向，b 定位置</translation>
  </message>
  <message>
   <source>The two handles ◇ are points of the line: call them $u$ and $v$. Both score zero, so $$w \cdot (u - v) = 0$$ Thus $w$ is at right angles to the line: it is the normal, and it points to the $+1$ side. Changing $b$ alone slides the line without turning it.</source>
   <translation>两个手柄 ◇ 都在直线上，记作 $u$、$v$。它们的得分都为零，相减得 $$w \cdot (u - v) = 0$$ 可见 $w$ 与直线垂直，称为法向量，指向 $+1$ 一侧。只改变 $b$，直线平移而方向不变。</translation>
  </message>
  <message>
   <source>Make the line horizontal, with w pointing up.</source>
   <translation>把直线转到水平，并使 w 朝上。</translation>
  </message>
  <message>
   <source>Turn it by a handle, or type 0 for w₁.</source>
   <translation>拖动手柄旋转，或把 w₁ 改为 0。</translation>
  </message>
  <message>
   <source>w = ([[w1]], [[w2]]): the score now hardly depends on x₁, if at all.</source>
   <translation>w = ([[w1]], [[w2]])，得分已基本与 x₁ 无关。</translation>
  </message>
  <message>
   <source>A first try</source>
   <translation>第一次尝试</translation>
  </message>
  <message>
   <source>The line [[equation]] nearly works. But it passes exactly through the cross at ([[x1]], [[x2]]). There $f = [[f]]$, which counts as $+1$, so that point is misclassified.

A line separates the classes when every circle has $f &gt; 0$ and every cross has $f &lt; 0$.</source>
   <translation>直线 [[equation]] 只差一点：它恰好经过叉号 ([[x1]], [[x2]])。该处 $f = [[f]]$，按约定预测为 $+1$，因此这是误分类点。

若所有圆点都满足 $f &gt; 0$，所有叉号都满足 $f &lt; 0$，这条直线就称为分离超平面。</translation>
  </message>
  <message>
   <source>Drag the line until nothing is misclassified.</source>
   <translation>拖动直线，直到没有误分类点。</translation>
  </message>
  <message>
   <source>A small shift towards the circles is enough.</source>
   <translation>向圆点一侧稍作平移即可。</translation>
  </message>
  <message>
   <source>[[equation]] gets every point right.</source>
   <translation>[[equation]] 把所有点都分对了。</translation>
  </message>
  <message>
   <source>A second try</source>
   <translation>第二次尝试</translation>
  </message>
  <message>
   <source>The line [[equation]] separates the classes. So do infinitely many others, and counting errors cannot choose among them. For that we shall need the margin.

First, one more thing: a classifier is a line together with a choice of side.</source>
   <translation>直线 [[equation]] 能把两类分开。这样的直线有无穷多条，只看误分类数分不出优劣，为此要引入函数间隔和几何间隔。

还要注意一点：确定分类器，除了直线本身，还要指定哪一侧为正类。</translation>
  </message>
  <message>
   <source>Get every point wrong without moving the line.</source>
   <translation>不移动直线，把所有点都分错。</translation>
  </message>
  <message>
   <source>Change the signs of w and b together. “Flip sides” does that.</source>
   <translation>w 和 b 同时变号，即“法向量反向”。</translation>
  </message>
  <message>
   <source>w now points at the crosses, and all [[errors]] predictions are reversed.</source>
   <translation>w 指向了叉号一侧，[[errors]] 个预测全部相反。</translation>
  </message>
  <message>
   <source>The score as a height</source>
   <translation>把得分画成高度</translation>
  </message>
  <message>
   <source>Raise every place to its score, and $f$ is a tilted plane. It climbs fastest in the direction of $w$. The line is where it passes through the height 0: circles above, crosses below. Drag the picture to turn it.</source>
   <translation>把每个位置抬到与得分相同的高度，$f$ 就是一个斜面，沿 $w$ 的方向上升最快。斜面与高度为 0 的平面相交于这条直线，圆点在上，叉号在下。拖动图像可以旋转。</translation>
  </message>
  <message>
   <source>Give the selected point a score of 10 or more, without moving the line.</source>
   <translation>不移动直线，让选中点的得分达到 10。</translation>
  </message>
  <message>
   <source>Scale w and b together, and watch the numbers on the upright axis.</source>
   <translation>把 w 和 b 同比例放大，注意竖轴上的刻度。</translation>
  </message>
  <message>
   <source>Every score has grown, yet the line and the predictions are the same.</source>
   <translation>各点得分都按同一比例放大了，直线和预测结果却没有变。</translation>
  </message>
  <message>
   <source>The functional margin</source>
   <translation>函数间隔</translation>
  </message>
  <message>
   <source>Right, and by how much</source>
   <translation>分类的正确性与确信度</translation>
  </message>
  <message>
   <source>We want a circle to score high and a cross to score low. Multiplying by the label says both at once: $$\hat{\gamma}_i = y_i \, f(x_i)$$ This functional margin is positive on the correct side of the line and negative on the wrong side.</source>
   <translation>我们希望圆点得分高、叉号得分低。乘以类别标记，两个要求就统一起来：$$\hat{\gamma}_i = y_i \, f(x_i)$$ 这称为函数间隔，分类正确时为正，错误时为负。</translation>
  </message>
  <message>
   <source>Select the point with the smallest $\hat{\gamma}$.</source>
   <translation>选中 $\hat{\gamma}$ 最小的点。</translation>
  </message>
  <message>
   <source>Read down the column $\hat{\gamma}$ of the table, and click that row.</source>
   <translation>在表中 $\hat{\gamma}$ 一列找到最小值，单击该行。</translation>
  </message>
  <message>
   <source>It scores [[f]] and its label is [[y]], so its $\hat{\gamma}$ is [[functional_margin]].</source>
   <translation>得分为 [[f]]，类别标记为 [[y]]，所以 $\hat{\gamma}$ = [[functional_margin]]。</translation>
  </message>
  <message>
   <source>The weakest point decides</source>
   <translation>由最差的点决定</translation>
  </message>
  <message>
   <source>A line is judged by its worst point. The functional margin of the whole set is $$\hat{\gamma} = \min_i \hat{\gamma}_i$$ It is positive exactly when the line separates the classes. This line leaves a circle on the wrong side, and has $\hat{\gamma} = [[functional_margin]]$.</source>
   <translation>直线关于整个数据集的函数间隔，定义为各点函数间隔的最小值：$$\hat{\gamma} = \min_i \hat{\gamma}_i$$ 当且仅当直线把两类分开时，它才为正。图中有圆点落在错误的一侧，所以 $\hat{\gamma} = [[functional_margin]]$。</translation>
  </message>
  <message>
   <source>Make $\hat{\gamma}$ positive. Now: [[functional_margin]].</source>
   <translation>使 $\hat{\gamma}$ 为正。当前：[[functional_margin]]。</translation>
  </message>
  <message>
   <source>Shift the line towards the crosses, past the marked circle.</source>
   <translation>向叉号一侧平移，越过分错的圆点。</translation>
  </message>
  <message>
   <source>Every point now has $\hat{\gamma}$ of at least [[functional_margin]].</source>
   <translation>现在各点的 $\hat{\gamma}$ 都不小于 [[functional_margin]]。</translation>
  </message>
  <message>
   <source>Scaling spoils it</source>
   <translation>函数间隔随缩放而变</translation>
  </message>
  <message>
   <source>Is the best line the one with the largest $\hat{\gamma}$? Multiply $w$ and $b$ by any $c &gt; 0$: $$(c\,w) \cdot x + c\,b = c\,f(x)$$ Every score is multiplied by $c$: the arrow $w$ grows, and the lines $f = \pm 1$ close in. Yet $f = 0$ in the same places, and no prediction changes.</source>
   <translation>$\hat{\gamma}$ 越大，直线就越好吗？把 $w$ 和 $b$ 同乘以 $c &gt; 0$：$$(c\,w) \cdot x + c\,b = c\,f(x)$$ 得分都变为 $c$ 倍：箭头 $w$ 变长，等值线 $f = \pm 1$ 向中间靠拢。但 $f = 0$ 的位置没变，预测也没变。</translation>
  </message>
  <message>
   <source>Raise $\hat{\gamma}$ to 2 without moving the line.</source>
   <translation>不移动直线，把 $\hat{\gamma}$ 增大到 2。</translation>
  </message>
  <message>
   <source>Drag Scale to the right, and watch w and b.</source>
   <translation>向右拖动“缩放”滑块，观察 w 和 b。</translation>
  </message>
  <message>
   <source>The classifier is no better. So $\hat{\gamma}$ alone cannot rank lines.</source>
   <translation>分类器没有任何改进，可见不能单凭 $\hat{\gamma}$ 比较直线的优劣。</translation>
  </message>
  <message>
   <source>A freedom that we can spend</source>
   <translation>尺度可以任选</translation>
  </message>
  <message>
   <source>Since the scale changes no prediction, we may pick whichever suits us. Two choices are useful.

With $\|w\| = 1$, scores become signed distances: that is the next lesson. With $\hat{\gamma} = 1$, the nearest point scores exactly $\pm 1$: that is how the support vector machine is written.</source>
   <translation>缩放既然不影响预测，就可以选取方便的尺度。常用的有两种。

取 $\|w\| = 1$，得分就是带符号的距离，见下一课。取 $\hat{\gamma} = 1$，最近的点得分恰为 $\pm 1$，支持向量机采用的就是这种形式。</translation>
  </message>
  <message>
   <source>Rescale the line so that $\hat{\gamma}$ = 1. Now: [[functional_margin]].</source>
   <translation>缩放直线，使 $\hat{\gamma}$ = 1。当前：[[functional_margin]]。</translation>
  </message>
  <message>
   <source>Shrink it until f = −1 meets the nearest cross. The button divides w and b by $\hat{\gamma}$.</source>
   <translation>缩小到 f = −1 恰好经过最近的叉号，或用按钮把 w 和 b 同除以 $\hat{\gamma}$。</translation>
  </message>
  <message>
   <source>It now reads [[equation]]. Any separating line can be written in this way.</source>
   <translation>方程变为 [[equation]]。任何分离超平面都能写成这种形式。</translation>
  </message>
  <message>
   <source>The geometric margin</source>
   <translation>几何间隔</translation>
  </message>
  <message>
   <source>Drop a perpendicular</source>
   <translation>作垂线</translation>
  </message>
  <message>
   <source>A distance cannot be inflated by scaling, so let us find one. From a point $x$, drop a perpendicular to the line, and call its foot $x_0$. The way back from $x_0$ to $x$ runs along the unit normal: $$x = x_0 + \gamma \, \frac{w}{\|w\|}$$ The number $\gamma$ is the signed distance. Here $\gamma = [[distance]]$.</source>
   <translation>距离不随缩放改变，所以改用距离来衡量。从点 $x$ 向直线作垂线，垂足记为 $x_0$。从 $x_0$ 沿单位法向量即可到达 $x$：$$x = x_0 + \gamma \, \frac{w}{\|w\|}$$ 其中 $\gamma$ 是带符号的距离，这里 $\gamma = [[distance]]$。</translation>
  </message>
  <message>
   <source>Drag the probe x to where $\gamma$ is negative.</source>
   <translation>把探针 x 拖到 $\gamma$ 为负的位置。</translation>
  </message>
  <message>
   <source>$\gamma$ is negative where the way from x₀ to x goes against w.</source>
   <translation>从 x₀ 到 x 的方向与 w 相反时，$\gamma$ 为负。</translation>
  </message>
  <message>
   <source>$\gamma$ = [[distance]]: on this side we step against w.</source>
   <translation>$\gamma$ = [[distance]]：在这一侧，x − x₀ 与 w 反向。</translation>
  </message>
  <message>
   <source>Solve for the distance</source>
   <translation>求出距离</translation>
  </message>
  <message>
   <source>Put that expression for $x$ into $f$: $$f(x) = w \cdot x_0 + b + \gamma \, \frac{w \cdot w}{\|w\|}$$ The foot is on the line, so $w \cdot x_0 + b = 0$. And $w \cdot w = \|w\|^2$. What remains is $f(x) = \gamma \|w\|$, so $$\gamma = \frac{f(x)}{\|w\|} = \frac{[[f]]}{[[norm]]} \approx [[distance]]$$</source>
   <translation>把 $x$ 的表达式代入 $f$：$$f(x) = w \cdot x_0 + b + \gamma \, \frac{w \cdot w}{\|w\|}$$ 垂足在直线上，故 $w \cdot x_0 + b = 0$；又 $w \cdot w = \|w\|^2$，于是 $f(x) = \gamma \|w\|$，即 $$\gamma = \frac{f(x)}{\|w\|} = \frac{[[f]]}{[[norm]]} \approx [[distance]]$$</translation>
  </message>
  <message>
   <source>Put the probe at $\gamma$ = 1. What is its score there?</source>
   <translation>把探针移到 $\gamma$ = 1 处，得分是多少？</translation>
  </message>
  <message>
   <source>Move it towards the line, and watch the label $\gamma$.</source>
   <translation>向直线靠近，留意图中 $\gamma$ 的值。</translation>
  </message>
  <message>
   <source>f = [[f]], about ‖w‖ = [[norm]]. Each unit of distance adds ‖w‖ to the score.</source>
   <translation>f = [[f]]，约等于 ‖w‖ = [[norm]]。距离每增加 1，得分增加 ‖w‖。</translation>
  </message>
  <message>
   <source>Bring in the label</source>
   <translation>乘以类别标记</translation>
  </message>
  <message>
   <source>Multiply by $y_i$, so that the correct side counts as positive. This is the geometric margin: $$\tilde{\gamma}_i = y_i \, \frac{f(x_i)}{\|w\|} = \frac{\hat{\gamma}_i}{\|w\|}$$ Scaling multiplies top and bottom alike, and cancels.</source>
   <translation>乘以 $y_i$，使分类正确时取正值，就得到几何间隔：$$\tilde{\gamma}_i = y_i \, \frac{f(x_i)}{\|w\|} = \frac{\hat{\gamma}_i}{\|w\|}$$ 缩放时分子、分母同乘一个数，比值不变。</translation>
  </message>
  <message>
   <source>Scale the line to ‖w‖ = 1, and watch $\hat{\gamma}$ and $\tilde{\gamma}$ in the table.</source>
   <translation>缩放到 ‖w‖ = 1，观察表中的 $\hat{\gamma}$ 和 $\tilde{\gamma}$。</translation>
  </message>
  <message>
   <source>Type 1 in the box beside the Scale slider.</source>
   <translation>在“缩放”滑块右边的框中输入 1。</translation>
  </message>
  <message>
   <source>$\hat{\gamma}$ = [[functional_margin]] has come to meet $\tilde{\gamma}$ = [[margin]], which scaling cannot change.</source>
   <translation>$\hat{\gamma}$ = [[functional_margin]]，与 $\tilde{\gamma}$ = [[margin]] 一致了；$\tilde{\gamma}$ 始终没变。</translation>
  </message>
  <message>
   <source>A fair score for a line</source>
   <translation>评价直线的标准</translation>
  </message>
  <message>
   <source>The geometric margin of the set is that of its worst point: $$\tilde{\gamma} = \min_i \tilde{\gamma}_i$$ For a separating line, it is how far the points can be disturbed before one of them reaches the line. This line has $\tilde{\gamma} = [[margin]]$. Only a line that is really better can beat that.</source>
   <translation>直线关于数据集的几何间隔，是各点几何间隔的最小值：$$\tilde{\gamma} = \min_i \tilde{\gamma}_i$$ 对分离超平面而言，样本点的扰动只要小于它，就不会分错。图中 $\tilde{\gamma} = [[margin]]$，靠缩放无法增大，只能另找更好的直线。</translation>
  </message>
  <message>
   <source>Find a line with $\tilde{\gamma}$ of at least 0.66. Now: [[margin]].</source>
   <translation>找一条 $\tilde{\gamma}$ 不小于 0.66 的直线。当前：[[margin]]。</translation>
  </message>
  <message>
   <source>Shift it until the two distances are equal. Then make it a little steeper.</source>
   <translation>先平移，使两侧距离相等，再转得陡一些。</translation>
  </message>
  <message>
   <source>$\tilde{\gamma}$ = [[margin]]. How far can this go? That is the next lesson.</source>
   <translation>$\tilde{\gamma}$ = [[margin]]。最大能到多少？下一课来回答。</translation>
  </message>
  <message>
   <source>L1, L2 and the Gap</source>
   <translation>间隔边界与最大间隔</translation>
  </message>
  <message>
   <source>Two parallels</source>
   <translation>两条间隔边界</translation>
  </message>
  <message>
   <source>Draw a parallel to the line through the lowest-scoring circle, and call it L1. Draw L2 through the highest-scoring cross. (These are names of lines, not of norms.) The Gap is the signed distance from L2 to L1: $$\mathrm{Gap} = \frac{\min_{y = +1} f - \max_{y = -1} f}{\|w\|}$$ It is negative when some cross scores higher than some circle.</source>
   <translation>过得分最低的圆点作直线的平行线 L1，过得分最高的叉号作平行线 L2（L1、L2 是直线的名称，不是范数）。从 L2 到 L1 的带符号距离称为间隔带宽度（Gap）：$$\mathrm{Gap} = \frac{\min_{y = +1} f - \max_{y = -1} f}{\|w\|}$$ 若有叉号的得分高于圆点，它就是负数。</translation>
  </message>
  <message>
   <source>Turn the line until the Gap is at least 1.38. Now: [[gap]].</source>
   <translation>旋转直线，使间隔带宽度不小于 1.38。当前：[[gap]]。</translation>
  </message>
  <message>
   <source>Drag a handle, and make the line steeper.</source>
   <translation>拖动手柄，把直线转得陡一些。</translation>
  </message>
  <message>
   <source>The band is now [[gap]] wide.</source>
   <translation>间隔带宽度达到了 [[gap]]。</translation>
  </message>
  <message>
   <source>A wide Gap is not enough</source>
   <translation>方向对了，还要居中</translation>
  </message>
  <message>
   <source>This line has the widest Gap there is, [[gap]], and makes [[errors]] errors. The Gap depends on the direction alone: $b$ cancels out of it.

The margin also asks where the line lies. It can never exceed half the Gap, and reaches that only in the middle of the band: $$\tilde{\gamma} \le \frac{\mathrm{Gap}}{2}$$</source>
   <translation>这条直线的间隔带宽度已达最大值 [[gap]]，却有 [[errors]] 个误分类点。原因是 $b$ 在相减时消去了，宽度只取决于方向。

几何间隔还与位置有关。它至多是间隔带宽度的一半，直线居中时取等号：$$\tilde{\gamma} \le \frac{\mathrm{Gap}}{2}$$</translation>
  </message>
  <message>
   <source>Shift the line until $\tilde{\gamma}$ is at least 0.68. Now: [[margin]].</source>
   <translation>平移直线，使 $\tilde{\gamma}$ 不小于 0.68。当前：[[margin]]。</translation>
  </message>
  <message>
   <source>Drag it halfway between L1 and L2, or press “Centre”.</source>
   <translation>拖到 L1 与 L2 的正中间，或按“居中”。</translation>
  </message>
  <message>
   <source>$\tilde{\gamma}$ = [[margin]], close to half the Gap of [[gap]].</source>
   <translation>$\tilde{\gamma}$ = [[margin]]，约为间隔带宽度 [[gap]] 的一半。</translation>
  </message>
  <message>
   <source>Can you find the best line?</source>
   <translation>寻找最优分离超平面</translation>
  </message>
  <message>
   <source>So there are two things to do: turn the line to the widest Gap, and centre it. The plot shows the Gap for every direction of $w$. The best direction is its peak.</source>
   <translation>可以分两步：先转到间隔带最宽的方向，再居中。曲线给出 $w$ 取各个方向时的间隔带宽度，最高点就是最优方向。</translation>
  </message>
  <message>
   <source>Reach 98% of the best margin. Now: [[percent_of_best]]%.</source>
   <translation>达到最大间隔的 98%。当前：[[percent_of_best]]%。</translation>
  </message>
  <message>
   <source>Drag the plot’s marker to the peak, then press “Centre”.</source>
   <translation>把曲线上的标记拖到最高点，再按“居中”。</translation>
  </message>
  <message>
   <source>[[percent_of_best]]%. The best line is [[best.equation]], with $\tilde{\gamma}$ = [[best.margin]].</source>
   <translation>已达 [[percent_of_best]]%。最优分离超平面是 [[best.equation]]，$\tilde{\gamma}$ = [[best.margin]]。</translation>
  </message>
  <message>
   <source>From max γ̃ to max 1/‖w‖</source>
   <translation>从最大化 γ̃ 到最大化 1/‖w‖</translation>
  </message>
  <message>
   <source>We want the largest $\tilde{\gamma} = \hat{\gamma} / \|w\|$. The scale is ours to choose, so choose $\hat{\gamma} = 1$. Then $$\tilde{\gamma} = \frac{1}{\|w\|}$$ and a wider margin simply means a shorter $w$. Here is the best line, written with $\hat{\gamma} = [[functional_margin]]$ and $\|w\| = [[norm]]$.</source>
   <translation>目标是最大化 $\tilde{\gamma} = \hat{\gamma} / \|w\|$。尺度可以任选，不妨取 $\hat{\gamma} = 1$，于是 $$\tilde{\gamma} = \frac{1}{\|w\|}$$ $w$ 越短，几何间隔越大。图中是最优分离超平面，目前 $\hat{\gamma} = [[functional_margin]]$，$\|w\| = [[norm]]$。</translation>
  </message>
  <message>
   <source>Rescale it so that $\hat{\gamma}$ = 1. Now: [[functional_margin]].</source>
   <translation>缩放直线，使 $\hat{\gamma}$ = 1。当前：[[functional_margin]]。</translation>
  </message>
  <message>
   <source>The button divides w and b by $\hat{\gamma}$.</source>
   <translation>用按钮把 w 和 b 同除以 $\hat{\gamma}$。</translation>
  </message>
  <message>
   <source>Now ‖w‖ = [[norm]], and its reciprocal is the margin, [[margin]].</source>
   <translation>此时 ‖w‖ = [[norm]]，其倒数正是几何间隔 [[margin]]。</translation>
  </message>
  <message>
   <source>The hard-margin SVM</source>
   <translation>硬间隔支持向量机</translation>
  </message>
  <message>
   <source>Making $1/\|w\|$ large is making $\|w\|^2$ small. That gives the support vector machine: $$\min_{w, b} \; \frac{1}{2} \|w\|^2$$ subject to $y_i f(x_i) \ge 1$ for every point. The problem is convex, and when the classes can be separated it has exactly one answer: here [[equation]].

L1 and L2 are then $f = \pm 1$, and the Gap is $2/\|w\| \approx [[gap]]$.</source>
   <translation>最大化 $1/\|w\|$ 等价于最小化 $\|w\|^2$，由此得到支持向量机：$$\min_{w, b} \; \frac{1}{2} \|w\|^2$$ 约束条件是每个点都满足 $y_i f(x_i) \ge 1$。这是凸二次规划问题，数据线性可分时，解存在且唯一，本例为 [[equation]]。

此时间隔边界 L1、L2 就是 $f = \pm 1$，间隔带宽度为 $2/\|w\| \approx [[gap]]$。</translation>
  </message>
  <message>
   <source>Support vectors</source>
   <translation>支持向量</translation>
  </message>
  <message>
   <source>Most points do not matter</source>
   <translation>多数样本点不起作用</translation>
  </message>
  <message>
   <source>The best normal is a weighted sum of the points: $$w = \sum_i \alpha_i \, y_i \, x_i, \quad \alpha_i \ge 0$$ By the KKT conditions, a point outside the band has $\alpha_i = 0$. Those with $\alpha_i &gt; 0$ are the support vectors, drawn with solid rings. Here they are only [[support]] of the [[n]].</source>
   <translation>最优解的法向量是样本点的线性组合：$$w = \sum_i \alpha_i \, y_i \, x_i, \quad \alpha_i \ge 0$$ 由 KKT 条件，间隔边界之外的点都有 $\alpha_i = 0$。$\alpha_i &gt; 0$ 的点称为支持向量，图中用实线圈出。[[n]] 个点中，支持向量只有 [[support]] 个。</translation>
  </message>
  <message>
   <source>Drag the top circle down to x₂ = 3, keeping it outside the band.</source>
   <translation>把最上面的圆点向下拖到 x₂ = 3，不要进入间隔带。</translation>
  </message>
  <message>
   <source>Go straight down from the top right, and watch the line.</source>
   <translation>从右上角竖直向下拖，同时观察直线。</translation>
  </message>
  <message>
   <source>Nothing happened: the line is still [[best.equation]].</source>
   <translation>解没有变，仍是 [[best.equation]]。</translation>
  </message>
  <message>
   <source>These ones hold the line</source>
   <translation>支持向量决定直线</translation>
  </message>
  <message>
   <source>The support vectors lie on L1 and L2, and keep the band from growing, as pillars hold up a roof. Delete all the other points and the answer would be the same. Move a support vector off the band’s edge, and the solver must think again.

The margin starts at [[margin]].</source>
   <translation>支持向量位于间隔边界 L1、L2 上，正是它们使间隔带无法再加宽。删去其余所有点，解不变；移动支持向量，解就可能改变。

移动之前，几何间隔为 [[margin]]。</translation>
  </message>
  <message>
   <source>Move one support vector so that the margin grows to 0.9. Now: [[best.margin]].</source>
   <translation>移动一个支持向量，使几何间隔增大到 0.9。当前：[[best.margin]]。</translation>
  </message>
  <message>
   <source>Pull the ringed cross away from the line.</source>
   <translation>把圈出的叉号拖到离直线更远的地方。</translation>
  </message>
  <message>
   <source>The margin is [[best.margin]]. See which points carry the rings now.</source>
   <translation>几何间隔变为 [[best.margin]]。看看现在哪些点是支持向量。</translation>
  </message>
  <message>
   <source>Touching is not supporting</source>
   <translation>在间隔边界上，未必是支持向量</translation>
  </message>
  <message>
   <source>With a hard margin, every support vector touches L1 or L2, but the converse is false. The circle at ([[x1]], [[x2]]) has $f = [[f]]$, so it lies on L1, and yet its $\alpha$ is zero. It leans on nothing: delete it and the line stays. Its ring is dotted.</source>
   <translation>硬间隔的支持向量一定在间隔边界上，反之不然。圆点 ([[x1]], [[x2]]) 满足 $f = [[f]]$，位于 L1 上，但 $\alpha$ 为零，删去它，解不变。图中用虚线圈出。</translation>
  </message>
  <message>
   <source>Make it a support vector, beside the other two.</source>
   <translation>使它成为第三个支持向量。</translation>
  </message>
  <message>
   <source>Nudge it a little way into the band.</source>
   <translation>把它向间隔带内稍微移动。</translation>
  </message>
  <message>
   <source>Now [[best.support]] points have α &gt; 0, and the band has had to give way.</source>
   <translation>现在有 [[best.support]] 个点的 α &gt; 0，间隔带随之变窄。</translation>
  </message>
  <message>
   <source>The two hulls</source>
   <translation>两类的凸包</translation>
  </message>
  <message>
   <source>Stretch a rubber band around each class: that is its convex hull. (The crosses are in a row, so theirs is a segment.) Join the two hulls by the shortest possible segment.

The best line is its perpendicular bisector, and its length is the Gap, [[gap]]. The support vectors are the points that its ends are made from.</source>
   <translation>用橡皮筋套住一类样本点，围成的区域就是凸包（叉号共线，凸包退化为线段）。再作连接两个凸包的最短线段。

最优分离超平面就是它的垂直平分线，线段长度等于间隔带宽度 [[gap]]，两个端点都是支持向量的凸组合。</translation>
  </message>
  <message>
   <source>Make the points impossible to separate.</source>
   <translation>使数据集线性不可分。</translation>
  </message>
  <message>
   <source>Right-click inside the circles’ hull to add a cross there.</source>
   <translation>在圆点的凸包内单击右键，添加一个叉号。</translation>
  </message>
  <message>
   <source>A line separates the classes exactly when their hulls do not meet. For this case we need the soft margin.</source>
   <translation>两类线性可分，当且仅当凸包不相交。不可分时，就要用软间隔。</translation>
  </message>
  <message>
   <source>The soft margin</source>
   <translation>软间隔</translation>
  </message>
  <message>
   <source>One stray point</source>
   <translation>离群点的影响</translation>
  </message>
  <message>
   <source>The hard margin must get every point right, however odd. Here the selected circle has strayed towards the crosses, and squeezes the Gap to [[gap]]. The other points have almost no say.

It would be wiser to give up on that point, at a price.</source>
   <translation>硬间隔要求所有点都分对，离群点也不例外。选中的圆点靠近叉号一侧，使间隔带宽度只剩 [[gap]]，其余多数点几乎不起作用。

更合理的做法是允许它分错，同时计入损失。</translation>
  </message>
  <message>
   <source>Change the model to the soft-margin SVM.</source>
   <translation>把模型换成软间隔支持向量机。</translation>
  </message>
  <message>
   <source>Choose it in the list above.</source>
   <translation>在上面的列表中选择。</translation>
  </message>
  <message>
   <source>The band opens to [[best.width]], and follows the crowd.</source>
   <translation>间隔带宽度增至 [[best.width]]，方向也符合多数样本的分布。</translation>
  </message>
  <message>
   <source>Slack, and its price</source>
   <translation>松弛变量与惩罚参数</translation>
  </message>
  <message>
   <source>A point may now fall short of $\hat{\gamma}_i = 1$. Its shortfall is the slack, $$\xi_i = \max(0, \, 1 - \hat{\gamma}_i)$$ and each unit of slack costs $C$: $$\min_{w, b} \; \frac{1}{2} \|w\|^2 + C \sum_i \xi_i$$ L1 and L2 are now $f = \pm 1$. A thin segment joins each point with slack to where it ought to be.</source>
   <translation>现在允许函数间隔达不到 $\hat{\gamma}_i = 1$，不足的部分称为松弛变量：$$\xi_i = \max(0, \, 1 - \hat{\gamma}_i)$$ 它乘以惩罚参数 $C$ 后计入目标函数：$$\min_{w, b} \; \frac{1}{2} \|w\|^2 + C \sum_i \xi_i$$ 间隔边界 L1、L2 为 $f = \pm 1$。图中的细线段把松弛变量不为零的点连到本类的间隔边界。</translation>
  </message>
  <message>
   <source>Select a circle whose slack is more than 1.</source>
   <translation>选中一个松弛变量大于 1 的圆点。</translation>
  </message>
  <message>
   <source>ξ &gt; 1 means $\hat{\gamma}$ &lt; 0: the point is on the wrong side.</source>
   <translation>ξ &gt; 1 即 $\hat{\gamma}$ &lt; 0，该点在错误的一侧。</translation>
  </message>
  <message>
   <source>It scores [[f]]. Slack below 1 is only trespass in the band; above 1 it is an error.</source>
   <translation>得分为 [[f]]。ξ 小于 1 时，点在间隔带内但分类正确；大于 1 才是误分类。</translation>
  </message>
  <message>
   <source>C sets the bargain</source>
   <translation>惩罚参数 C 的作用</translation>
  </message>
  <message>
   <source>With a small $C$, slack is cheap: the band is wide, and many points share in placing it. At $C = [[C]]$ its width is [[width]], with [[support]] support vectors. Those drawn in squares have reached the limit $\alpha = C$, so no single point can pull harder than that.</source>
   <translation>$C$ 较小时，对误分类的惩罚较轻，间隔带较宽，直线由许多点共同决定。$C = [[C]]$ 时，间隔带宽度为 [[width]]，支持向量有 [[support]] 个。方框标出的点已达到上界 $\alpha = C$，单个点的影响不会超过这个限度。</translation>
  </message>
  <message>
   <source>Raise C until no point is misclassified.</source>
   <translation>增大 C，直到没有误分类点。</translation>
  </message>
  <message>
   <source>Drag the slider to the right, and watch the band.</source>
   <translation>向右拖动滑块，观察间隔带。</translation>
  </message>
  <message>
   <source>At C = [[C]] the width is down to [[best.width]]. On separable points, a large enough C is the hard margin again.</source>
   <translation>C = [[C]] 时，宽度缩小到 [[best.width]]。数据线性可分时，C 足够大就等同于硬间隔。</translation>
  </message>
  <message>
   <source>Height (m)</source>
   <translation>身高（米）</translation>
  </message>
  <message>
   <source>Body weight (kg)</source>
   <translation>体重（千克）</translation>
  </message>
  <message>
   <source>Units matter</source>
   <translation>量纲的影响</translation>
  </message>
  <message>
   <source>Height alone separates these synthetic people, yet the line nearly ignores it and makes [[errors]] errors. Why?

Height is in metres, with a standard deviation of [[spread_x1]], against [[spread_x2]] for weight. To use such small differences takes a large $w_1$, and the term $\|w\|^2$ charges dearly for that. The penalty knows nothing of units.</source>
   <translation>这组合成数据只凭身高就能分开，直线却几乎没有用到身高，分错了 [[errors]] 个点。为什么？

身高以米为单位，标准差只有 [[spread_x1]]，体重的标准差却有 [[spread_x2]]。要利用这么小的差别，$w_1$ 必须很大，正则化项 $\|w\|^2$ 也随之剧增。正则化项对各分量同等对待，不考虑量纲。</translation>
  </message>
  <message>
   <source>Put both axes on the same scale.</source>
   <translation>把两个特征化为同一尺度。</translation>
  </message>
  <message>
   <source>Standardising gives each axis mean 0 and standard deviation 1.</source>
   <translation>“标准化”使每个特征的均值为 0、标准差为 1。</translation>
  </message>
  <message>
   <source>The same people, and now the number of errors is [[best.errors]].</source>
   <translation>样本没变，误分类数却降为 [[best.errors]]。</translation>
  </message>
  <message>
   <source>Kernels</source>
   <translation>核方法</translation>
  </message>
  <message>
   <source>No line will do</source>
   <translation>异或问题</translation>
  </message>
  <message>
   <source>In XOR, opposite corners share a label. Whichever way a line runs, it fails: the soft margin gets [[errors]] of [[n]] wrong.

But the product $x_1 x_2$ is negative in the circles’ two corners and positive in the crosses’. With that as a third coordinate, a flat plane would do. A kernel supplies such extra features.</source>
   <translation>在异或问题中，对角的两簇点同属一类，任何直线都分不开：软间隔支持向量机在 [[n]] 个点中分错了 [[errors]] 个。

但乘积 $x_1 x_2$ 对圆点为负，对叉号为正。把它作为第三个坐标，用平面就能分开。核函数的作用正是引入这样的新特征。</translation>
  </message>
  <message>
   <source>Change the model to the kernel SVM.</source>
   <translation>把模型换成核支持向量机。</translation>
  </message>
  <message>
   <source>Errors: [[best.errors]]. The boundary is a plane among the features, and a curve on the floor.</source>
   <translation>误分类 [[best.errors]] 个。决策边界在特征空间里是平面，投影到底面则是曲线。</translation>
  </message>
  <message>
   <source>The kernel trick</source>
   <translation>核技巧</translation>
  </message>
  <message>
   <source>The SVM needs only inner products of points. Replace them with a kernel $K$, the inner product of the features, and the features need never be computed: $$f(x) = \sum_i \alpha_i \, y_i \, K(x_i, x) + b$$ The polynomial kernel is $K(u, v) = (\gamma \, u \cdot v + r)^d$, here with $r = 1$. With degree $d = 1$ it still draws a line.</source>
   <translation>支持向量机只用到样本之间的内积。把内积换成核函数 $K$，即特征空间中的内积，就不必显式地计算特征：$$f(x) = \sum_i \alpha_i \, y_i \, K(x_i, x) + b$$ 多项式核为 $K(u, v) = (\gamma \, u \cdot v + r)^d$，这里 $r = 1$。次数 $d = 1$ 时，决策边界仍是直线。</translation>
  </message>
  <message>
   <source>Find a degree that separates the two rings.</source>
   <translation>选择合适的次数，把内外两圈分开。</translation>
  </message>
  <message>
   <source>A circle is x₁² + x₂² = constant. What is its degree?</source>
   <translation>圆的方程是 x₁² + x₂² = 常数，它是几次的？</translation>
  </message>
  <message>
   <source>No errors, with [[best.support]] support vectors. Degree 2 is enough, since it supplies x₁², x₁x₂ and x₂².</source>
   <translation>全部分对，支持向量有 [[best.support]] 个。二次就够了，因为特征中已含 x₁²、x₁x₂ 和 x₂²。</translation>
  </message>
  <message>
   <source>The RBF kernel and γ</source>
   <translation>高斯核与 γ</translation>
  </message>
  <message>
   <source>The RBF kernel measures closeness: $$K(u, v) = e^{-\gamma \|u - v\|^2}$$ Each support vector raises a hill or digs a hollow around itself, about $1/\sqrt{\gamma}$ in radius. (This $\gamma$ is not a margin.) At $\gamma = [[gamma]]$ the hills are so broad that the boundary hardly bends.</source>
   <translation>高斯核（RBF 核）度量两点的相似程度：$$K(u, v) = e^{-\gamma \|u - v\|^2}$$ 每个支持向量在周围形成一个峰或谷，半径约为 $1/\sqrt{\gamma}$（此处 $\gamma$ 是核参数，与几何间隔无关）。$\gamma = [[gamma]]$ 时，峰和谷过于平缓，决策边界接近直线。</translation>
  </message>
  <message>
   <source>Raise $\gamma$ until there are no errors, but not beyond 5.</source>
   <translation>增大 $\gamma$，直到没有误分类点，但不要超过 5。</translation>
  </message>
  <message>
   <source>Go slowly. With too large a $\gamma$, each point gets an island of its own.</source>
   <translation>慢慢向右拖。$\gamma$ 过大时，每个点周围各成一小块区域。</translation>
  </message>
  <message>
   <source>At $\gamma$ = [[gamma]] the boundary follows both moons.</source>
   <translation>$\gamma$ = [[gamma]] 时，决策边界贴合两个月牙的形状。</translation>
  </message>
  <message>
   <source>Overfitting</source>
   <translation>过拟合</translation>
  </message>
  <message>
   <source>Is a larger $\gamma$ always better? At $\gamma = [[gamma]]$ the model builds islands, and makes [[errors]] errors on its [[n]] points.

Now hide a fifth of the points at a time, and predict them from the rest. This validation error is [[cv_error]]%. It has learnt the noise by heart.</source>
   <translation>$\gamma$ 越大越好吗？$\gamma = [[gamma]]$ 时，模型围出一个个孤岛，[[n]] 个训练样本中错了 [[errors]] 个。

现在每次留出五分之一的点，用其余的点训练后再预测它们，得到的验证误差却有 [[cv_error]]%。模型把噪声也记住了。</translation>
  </message>
  <message>
   <source>Click a $\gamma$ on the curve with a validation error of 12% or less.</source>
   <translation>在曲线上点击一个 $\gamma$，使验证误差不超过 12%。</translation>
  </message>
  <message>
   <source>Lower $\gamma$ until the islands merge.</source>
   <translation>减小 $\gamma$，直到各小块连成一片。</translation>
  </message>
  <message>
   <source>Choose $\gamma$ by validation, and keep any test points for the final score. Lesson 17 goes on from here.</source>
   <translation>$\gamma$ 要靠验证来选，测试集只留作最后的评价。第 17 课将详细讨论。</translation>
  </message>
  <message>
   <source>From score to probability</source>
   <translation>从得分到概率</translation>
  </message>
  <message>
   <source>The inner product</source>
   <translation>内积</translation>
  </message>
  <message>
   <source>Begin without $b$. The score is then an inner product, $$w \cdot x = \|w\| \, \|x\| \cos \varphi$$ where $\varphi$ is the angle between $w$ and $x$, both seen from the origin. It is $\|w\|$ times how far $x$ reaches in the direction of $w$. With $w = ([[w1]], [[w2]])$, the probe at ([[x1]], [[x2]]) scores [[f]].</source>
   <translation>先不考虑 $b$，得分就是内积：$$w \cdot x = \|w\| \, \|x\| \cos \varphi$$ 其中 $\varphi$ 是向量 $w$ 与 $x$ 的夹角。也就是说，内积等于 $x$ 在 $w$ 方向上的投影乘以 $\|w\|$。取 $w = ([[w1]], [[w2]])$，探针 ([[x1]], [[x2]]) 的得分为 [[f]]。</translation>
  </message>
  <message>
   <source>Drag the probe to where the inner product is negative. Now: [[f]].</source>
   <translation>把探针拖到内积为负的位置。当前：[[f]]。</translation>
  </message>
  <message>
   <source>The cosine is negative when the angle is more than 90°.</source>
   <translation>夹角大于 90° 时，余弦为负。</translation>
  </message>
  <message>
   <source>The score is [[f]]. The line is where x is at right angles to w.</source>
   <translation>得分为 [[f]]。与 w 垂直的 x 恰好构成这条直线。</translation>
  </message>
  <message>
   <source>The bias</source>
   <translation>偏置</translation>
  </message>
  <message>
   <source>Without $b$, the line is pinned to the origin, and no such line separates these points. The bias sets a threshold: predict $+1$ when $w \cdot x \ge -b$.

It can be folded into the inner product. Give every point a first coordinate of 1, and write $\theta = (b, w_1, w_2)$: $$f = \theta \cdot (1, x_1, x_2)$$</source>
   <translation>没有 $b$，直线必过原点，而过原点的直线分不开这些点。偏置相当于阈值：$w \cdot x \ge -b$ 时预测为 $+1$。

偏置也可以并入内积：在每个样本前添加恒为 1 的分量，记 $\theta = (b, w_1, w_2)$，则 $$f = \theta \cdot (1, x_1, x_2)$$</translation>
  </message>
  <message>
   <source>Change b until nothing is misclassified. Errors: [[errors]].</source>
   <translation>调整 b，直到没有误分类点。当前：[[errors]] 个。</translation>
  </message>
  <message>
   <source>Drag the line away from the origin, or type a negative b.</source>
   <translation>把直线拖离原点，或输入负的 b。</translation>
  </message>
  <message>
   <source>b = [[b]] puts the threshold between the classes.</source>
   <translation>b = [[b]] 时，阈值恰好落在两类之间。</translation>
  </message>
  <message>
   <source>The sigmoid</source>
   <translation>Sigmoid 函数</translation>
  </message>
  <message>
   <source>A score can be any number, but a probability lies between 0 and 1. Logistic regression squeezes one into the other: $$p = \sigma(f) = \frac{1}{1 + e^{-f}}$$ This $p$ is the probability of $+1$. On the line it is $1/2$.</source>
   <translation>得分可取任意实数，概率却只能在 0 与 1 之间。逻辑回归用 Sigmoid 函数把得分映射为概率：$$p = \sigma(f) = \frac{1}{1 + e^{-f}}$$ $p$ 是属于 $+1$ 类的概率，在直线上等于 $1/2$。</translation>
  </message>
  <message>
   <source>Take the probe to p = 0.9. Now: [[p]].</source>
   <translation>把探针移到 p = 0.9 处。当前：[[p]]。</translation>
  </message>
  <message>
   <source>Raise its score, which takes it away from the line on the circles’ side.</source>
   <translation>增大得分，探针就向圆点一侧远离直线。</translation>
  </message>
  <message>
   <source>p = [[p]] at f = [[f]], and the same all along this parallel.</source>
   <translation>f = [[f]] 时 p = [[p]]，同一条平行线上的点都是如此。</translation>
  </message>
  <message>
   <source>tanh and the step</source>
   <translation>tanh 与阶跃函数</translation>
  </message>
  <message>
   <source>tanh is the sigmoid, made half as wide and stretched to run from $-1$ to $+1$: $$\tanh f = 2 \sigma(2f) - 1$$ Both are smooth versions of the step. Here the scale of $w$ does matter: it says how quickly doubt turns into certainty.</source>
   <translation>把 Sigmoid 曲线横向压缩一半，纵向拉伸到 $-1$ 与 $+1$ 之间，就是 tanh：$$\tanh f = 2 \sigma(2f) - 1$$ 两者都是阶跃函数的光滑近似。这时 $w$ 的尺度有了意义：$\|w\|$ 越大，过渡越陡。</translation>
  </message>
  <message>
   <source>Raise ‖w‖ to 5 or more, and watch the points on the curve.</source>
   <translation>把 ‖w‖ 增大到 5 以上，观察曲线上的点。</translation>
  </message>
  <message>
   <source>Drag Scale to the right.</source>
   <translation>向右拖动“缩放”滑块。</translation>
  </message>
  <message>
   <source>At ‖w‖ = [[norm]], every point is near ±1, as it would be with a step.</source>
   <translation>‖w‖ = [[norm]] 时，各点的输出都接近 ±1，与阶跃函数相差无几。</translation>
  </message>
  <message>
   <source>The sigmoid over the plane</source>
   <translation>平面上方的 Sigmoid 曲面</translation>
  </message>
  <message>
   <source>Draw $p$ as a height over every place, and it is a sheet. The circles stand at 1 and the crosses at 0. Logistic regression bends the sheet to pass close to them all, and the boundary is where it crosses $p = 1/2$.</source>
   <translation>把各处的 $p$ 画成高度，就得到一张曲面。圆点位于高度 1，叉号位于高度 0。逻辑回归让曲面尽量贴近所有样本点，曲面上 $p = 1/2$ 的位置就是决策边界。</translation>
  </message>
  <message>
   <source>Look along the boundary.</source>
   <translation>从侧面观察，使视线与决策边界平行。</translation>
  </message>
  <message>
   <source>Press Edge-on.</source>
   <translation>单击“侧视”。</translation>
  </message>
  <message>
   <source>The sheet is the sigmoid, drawn out along the line. Only the distance from the line matters.</source>
   <translation>这张曲面就是 Sigmoid 曲线沿直线平移而成的，p 只取决于点到直线的有向距离。</translation>
  </message>
  <message>
   <source>Odds and the logit</source>
   <translation>几率与对数几率</translation>
  </message>
  <message>
   <source>Odds</source>
   <translation>几率</translation>
  </message>
  <message>
   <source>There is another way to state a chance: how many times likelier is $+1$ than $-1$? That ratio is the odds, $$\frac{p}{1 - p}$$ At the probe, $p = [[p]]$ and $1 - p = [[q]]$, so the odds are [[odds]] to 1. A probability stops at 1, but odds can grow without limit.</source>
   <translation>可能性还有一种表示方法：$+1$ 类的概率是 $-1$ 类的多少倍？这个比值称为几率：$$\frac{p}{1 - p}$$ 探针处 $p = [[p]]$，$1 - p = [[q]]$，几率为 [[odds]]。概率不超过 1，几率则没有上界。</translation>
  </message>
  <message>
   <source>Drag the probe to odds of 3 to 1. Now: [[odds]].</source>
   <translation>把探针拖到几率为 3 的位置。当前：[[odds]]。</translation>
  </message>
  <message>
   <source>Three chances for and one against is p = 3/4.</source>
   <translation>几率为 3，即 p = 3/4。</translation>
  </message>
  <message>
   <source>Odds of [[odds]] to 1 mean p = [[p]].</source>
   <translation>几率为 [[odds]]，对应 p = [[p]]。</translation>
  </message>
  <message>
   <source>The logit</source>
   <translation>对数几率</translation>
  </message>
  <message>
   <source>Odds are lopsided: all of the crosses’ side is squeezed between 0 and 1. Their logarithm, the logit, treats both sides alike, and can be any number, just as a score can. Logistic regression assumes that it is the score: $$\log \frac{p}{1 - p} = w \cdot x + b$$ At the probe, $\log [[odds]] \approx [[f]]$. The logarithm is the natural one.</source>
   <translation>几率并不对称：叉号一侧的取值全在 0 与 1 之间。取对数得到对数几率（logit），两侧就对称了，而且可取任意实数。逻辑回归假设对数几率就是得分：$$\log \frac{p}{1 - p} = w \cdot x + b$$ 探针处 $\log [[odds]] \approx [[f]]$，这里取自然对数。</translation>
  </message>
  <message>
   <source>Drag the probe to where the logit is 0. Now: [[f]].</source>
   <translation>把探针拖到对数几率为 0 的位置。当前：[[f]]。</translation>
  </message>
  <message>
   <source>log 1 = 0. Where are the odds even?</source>
   <translation>log 1 = 0。哪里的几率等于 1？</translation>
  </message>
  <message>
   <source>p = [[p]]. The hyperplane is where the odds are even.</source>
   <translation>p = [[p]]。在超平面上，两类的概率相等。</translation>
  </message>
  <message>
   <source>Undoing the logit</source>
   <translation>对数几率的反函数</translation>
  </message>
  <message>
   <source>Solve for $p$. The odds are $e^f$, so $p = (1 - p)\,e^f$, and $$p = \frac{e^f}{1 + e^f} = \frac{1}{1 + e^{-f}}$$ The sigmoid is the logit’s inverse: swap the axes of this plot, and you have the sigmoid.</source>
   <translation>下面解出 $p$。几率等于 $e^f$，即 $p = (1 - p)\,e^f$，于是 $$p = \frac{e^f}{1 + e^f} = \frac{1}{1 + e^{-f}}$$ 可见 Sigmoid 函数与对数几率互为反函数：把图中曲线的两条坐标轴对调，就是 Sigmoid 曲线。</translation>
  </message>
  <message>
   <source>The probe starts at p = 0.9. Take it to p = 0.1. Now: [[p]].</source>
   <translation>把探针从 p = 0.9 移到 p = 0.1。当前：[[p]]。</translation>
  </message>
  <message>
   <source>Go equally far from the line, on the other side.</source>
   <translation>移到直线另一侧距离相同的位置。</translation>
  </message>
  <message>
   <source>f = [[f]]. Swapping p and 1 − p only changes the logit’s sign.</source>
   <translation>f = [[f]]。p 与 1 − p 互换，对数几率只改变符号。</translation>
  </message>
  <message>
   <source>What a weight means</source>
   <translation>权值的含义</translation>
  </message>
  <message>
   <source>Take one step to the right, so that $x_1$ grows by 1. The logit grows by $w_1$, and so the odds are multiplied by $$e^{w_1}$$ That factor is the same wherever you start, which is not true of the change in $p$. This is how the weights of a logistic regression are read. Here $w_1 = [[w1]]$.</source>
   <translation>$x_1$ 每增加 1，对数几率就增加 $w_1$，几率则乘以 $$e^{w_1}$$ 这个倍数与起点无关，而 $p$ 的改变量与起点有关。逻辑回归的权值通常就这样解释。这里 $w_1 = [[w1]]$。</translation>
  </message>
  <message>
   <source>Set w₁ so that each step to the right doubles the odds.</source>
   <translation>调整 w₁，使 x₁ 每增加 1，几率变为 2 倍。</translation>
  </message>
  <message>
   <source>You need the natural logarithm of 2. Type it in the box.</source>
   <translation>在框中输入 2 的自然对数。</translation>
  </message>
  <message>
   <source>w₁ = [[w1]], which is about log 2.</source>
   <translation>w₁ = [[w1]]，约等于 log 2。</translation>
  </message>
  <message>
   <source>From likelihood to cross-entropy</source>
   <translation>从似然函数到交叉熵</translation>
  </message>
  <message>
   <source>The likelihood</source>
   <translation>似然函数</translation>
  </message>
  <message>
   <source>Write the labels as $t = 1$ for a circle and $t = 0$ for a cross. The model gives a point’s true label the probability $p^t (1 - p)^{1 - t}$: that is $p$ for a circle, and $1 - p$ for a cross. For independent points these multiply: $$L = \prod_i p_i^{t_i} (1 - p_i)^{1 - t_i}$$ A good line makes the observed labels likely.</source>
   <translation>把类别标记改记为 $t$：圆点取 1，叉号取 0。模型给出真实类别的概率为 $p^t (1 - p)^{1 - t}$，即圆点为 $p$，叉号为 $1 - p$。样本相互独立，连乘得到似然函数：$$L = \prod_i p_i^{t_i} (1 - p_i)^{1 - t_i}$$ 直线越好，$L$ 越大。</translation>
  </message>
  <message>
   <source>Raise the likelihood L to 0.01. Now: [[likelihood]].</source>
   <translation>把 L 增大到 0.01。当前：[[likelihood]]。</translation>
  </message>
  <message>
   <source>Turn the line until w points nearly straight up, then shift it.</source>
   <translation>先转到 w 接近竖直向上，再平移。</translation>
  </message>
  <message>
   <source>L = [[likelihood]]. The most that any line reaches is [[best.likelihood]].</source>
   <translation>L = [[likelihood]]。极大似然估计能达到 [[best.likelihood]]。</translation>
  </message>
  <message>
   <source>Take the logarithm</source>
   <translation>取对数</translation>
  </message>
  <message>
   <source>A product of many probabilities is tiny, and awkward to differentiate. Take its logarithm, change the sign, and average over the $m$ points. That is the cross-entropy: $$J = -\frac{1}{m} \log L = \frac{1}{m} \sum_i \ell_i$$ $$\ell = -t \log p - (1 - t) \log (1 - p)$$ The largest $L$ is the smallest $J$. This line has $J = [[cross_entropy]]$.</source>
   <translation>概率连乘的结果很小，也不便求导。取负对数，再对 $m$ 个样本求平均，就得到交叉熵：$$J = -\frac{1}{m} \log L = \frac{1}{m} \sum_i \ell_i$$ $$\ell = -t \log p - (1 - t) \log (1 - p)$$ 最大化 $L$ 等价于最小化 $J$。图中直线的 $J = [[cross_entropy]]$。</translation>
  </message>
  <message>
   <source>Bring J below 0.45 without moving the line. Now: [[cross_entropy]].</source>
   <translation>不移动直线，把 J 降到 0.45 以下。当前：[[cross_entropy]]。</translation>
  </message>
  <message>
   <source>The line is too sure of itself, and its errors cost dearly. Lower the Scale.</source>
   <translation>概率太接近 0 和 1，误分类点的损失很大。把“缩放”调小。</translation>
  </message>
  <message>
   <source>J = [[cross_entropy]]. Cross-entropy rewards honest doubt.</source>
   <translation>J = [[cross_entropy]]。概率与实际的把握相符，交叉熵才小。</translation>
  </message>
  <message>
   <source>Why not squared error?</source>
   <translation>为什么不用平方误差</translation>
  </message>
  <message>
   <source>The squared error $(t - p)^2$ never exceeds 1. For a point that is badly wrong it is nearly flat, so that point hardly pulls on the line. The log loss $\ell$ keeps rising, and keeps pulling.</source>
   <translation>平方误差 $(t - p)^2$ 不超过 1。样本错得很严重时，曲线几乎水平，梯度接近零，难以纠正直线。对数损失 $\ell$ 则持续增大，梯度不会消失。</translation>
  </message>
  <message>
   <source>Make the line badly wrong, and compare those two curves on the left.</source>
   <translation>把多数点分错，比较图中左侧的两条曲线。</translation>
  </message>
  <message>
   <source>Press “Flip sides”.</source>
   <translation>按“法向量反向”。</translation>
  </message>
  <message>
   <source>The mean log loss is [[cross_entropy]]. The mean squared error is only [[squared_error]].</source>
   <translation>平均对数损失达到 [[cross_entropy]]，平均平方误差却只有 [[squared_error]]。</translation>
  </message>
  <message>
   <source>One bowl, or two valleys</source>
   <translation>凸与非凸</translation>
  </message>
  <message>
   <source>Cross-entropy is convex in $w$ and $b$, so any local minimum is the lowest. The squared error of a sigmoid need not be convex. On these points it has two valleys, and your line sits in the shallower, at [[squared_error]], where descent would stall.</source>
   <translation>交叉熵是 $w$ 和 $b$ 的凸函数，局部极小就是全局最小。Sigmoid 输出的平方误差却可能非凸。本例中它有两个极小值，你的直线位于较大的那个（[[squared_error]]），梯度下降会停在这里。</translation>
  </message>
  <message>
   <source>Drag the marker to the deeper valley of the squared error.</source>
   <translation>把标记拖到平方误差更小的那个极小点。</translation>
  </message>
  <message>
   <source>Go left, over the hump, to just below w₁ = 0.</source>
   <translation>向左越过凸起，拖到 w₁ 略小于 0 处。</translation>
  </message>
  <message>
   <source>It is down to [[squared_error]], but you had to climb first. Descent in small steps never climbs.</source>
   <translation>降到了 [[squared_error]]，但途中误差先要增大，小步长的梯度下降做不到这一点。</translation>
  </message>
  <message>
   <source>Training</source>
   <translation>训练</translation>
  </message>
  <message>
   <source>Batch gradient descent</source>
   <translation>批量梯度下降</translation>
  </message>
  <message>
   <source>No formula gives the best $\theta = (b, w)$, so we walk downhill on $J$. With $x$ extended to $(1, x_1, x_2)$, each step is $$\theta \leftarrow \theta + \frac{\eta}{m} \sum_i (t_i - p_i) \, x_i$$ The further a point’s $p$ is from its $t$, the harder it pulls.</source>
   <translation>最优的 $\theta = (b, w)$ 没有解析解，只能沿 $J$ 的负梯度方向迭代。把 $x$ 扩充为 $(1, x_1, x_2)$，更新公式为 $$\theta \leftarrow \theta + \frac{\eta}{m} \sum_i (t_i - p_i) \, x_i$$ $p$ 与 $t$ 相差越大，该样本对更新的影响越大。</translation>
  </message>
  <message>
   <source>Train until J is below 0.45. Now: [[cross_entropy]].</source>
   <translation>训练到 J 低于 0.45。当前：[[cross_entropy]]。</translation>
  </message>
  <message>
   <source>Press Train, and watch the line and the loss.</source>
   <translation>按“训练”，观察直线和损失曲线。</translation>
  </message>
  <message>
   <source>J = [[cross_entropy]] at step [[step]], on the way to [[best.cross_entropy]].</source>
   <translation>第 [[step]] 步 J = [[cross_entropy]]，正趋向最小值 [[best.cross_entropy]]。</translation>
  </message>
  <message>
   <source>The learning rate</source>
   <translation>学习率</translation>
  </message>
  <message>
   <source>The rate $\eta$ sets the length of a step. Too small, and training crawls. Too large, and each step leaps across the valley. At $\eta = [[rate]]$ the line is thrown about, and after [[step]] steps $J$ is still [[cross_entropy]].</source>
   <translation>学习率 $\eta$ 决定步长：太小则收敛缓慢，太大则越过极小点，来回振荡。$\eta = [[rate]]$ 时直线大幅摆动，迭代 [[step]] 步后 $J$ 仍为 [[cross_entropy]]。</translation>
  </message>
  <message>
   <source>Lower the rate below 1, and train until J is below 0.45. Now: [[cross_entropy]].</source>
   <translation>把学习率调到 1 以下，训练到 J 低于 0.45。当前：[[cross_entropy]]。</translation>
  </message>
  <message>
   <source>Try a rate of 0.5, and press Train.</source>
   <translation>把学习率改为 0.5，再按“训练”。</translation>
  </message>
  <message>
   <source>With η = [[rate]], J has come down to [[cross_entropy]].</source>
   <translation>η = [[rate]] 时，J 降到了 [[cross_entropy]]。</translation>
  </message>
  <message>
   <source>One point at a time</source>
   <translation>随机梯度下降</translation>
  </message>
  <message>
   <source>A batch step reads every point. Stochastic descent reads just one, marked with a diamond: $$\theta \leftarrow \theta + \eta \, (t - p) \, x$$ Such steps are cheap and noisy. At a fixed rate, the line keeps jittering around the best one.</source>
   <translation>批量梯度下降每步用到全部样本，随机梯度下降每步只用一个（图中以菱形标出）：$$\theta \leftarrow \theta + \eta \, (t - p) \, x$$ 计算量小，但有随机波动。学习率固定时，直线会在最优解附近不停摆动。</translation>
  </message>
  <message>
   <source>Take 50 steps, and watch the loss.</source>
   <translation>迭代 50 步，观察损失的变化。</translation>
  </message>
  <message>
   <source>Press Train, or Step for one point at a time.</source>
   <translation>按“训练”，或用“单步”逐步查看。</translation>
  </message>
  <message>
   <source>The loss falls on the whole, but a step that helps one point can hurt the rest.</source>
   <translation>损失总体下降，但减小一个样本的损失，可能增大其余样本的损失。</translation>
  </message>
  <message>
   <source>Newton’s method</source>
   <translation>牛顿法</translation>
  </message>
  <message>
   <source>Newton’s method also uses the curvature, the Hessian $H$. It fits a quadratic bowl to $J$, and jumps to the bottom: $$\theta \leftarrow \theta - H^{-1} \nabla J$$ Near the minimum, each step about doubles the number of correct digits.</source>
   <translation>牛顿法还用到二阶导数，即黑塞矩阵 $H$。它用二次函数近似 $J$，直接取该二次函数的极小点：$$\theta \leftarrow \theta - H^{-1} \nabla J$$ 在极小点附近，每迭代一步，有效数字大约增加一倍。</translation>
  </message>
  <message>
   <source>Step on until J reaches its minimum, [[best.cross_entropy]]. Now: [[cross_entropy]].</source>
   <translation>逐步迭代，直到 J 达到最小值 [[best.cross_entropy]]。当前：[[cross_entropy]]。</translation>
  </message>
  <message>
   <source>Press “Step”, and count.</source>
   <translation>按“单步”，数一数用了几步。</translation>
  </message>
  <message>
   <source>There by step [[step]], but each step has to solve a linear system.</source>
   <translation>到第 [[step]] 步已经收敛，不过每步都要解一个线性方程组。</translation>
  </message>
  <message>
   <source>Separable points never finish</source>
   <translation>线性可分时不收敛</translation>
  </message>
  <message>
   <source>If a line separates the points, scaling it up always lowers $J$. So there is no minimum, and $\|w\|$ grows for ever. A penalty, a finite $C$, cures that.

As $C$ grows, the penalised answer tends to the SVM’s line. Unpenalised descent need not.</source>
   <translation>数据线性可分时，放大分离超平面的系数总能使 $J$ 更小，所以最小值不存在，$\|w\|$ 无限增大。加入正则化项，即取有限的 $C$，就能避免。

$C$ 增大时，正则化的解趋于支持向量机的解；无正则化的梯度下降则未必。</translation>
  </message>
  <message>
   <source>Train until ‖w‖ passes 3. Now: [[norm]].</source>
   <translation>训练到 ‖w‖ 超过 3。当前：[[norm]]。</translation>
  </message>
  <message>
   <source>Press Train, and watch ‖w‖ grow.</source>
   <translation>按“训练”，观察 ‖w‖ 的增长。</translation>
  </message>
  <message>
   <source>‖w‖ = [[norm]] and J = [[cross_entropy]]. J nears 0, and never arrives.</source>
   <translation>‖w‖ = [[norm]]，J = [[cross_entropy]]。J 趋于 0，但永远取不到 0。</translation>
  </message>
  <message>
   <source>The sigmoid is a two-class softmax</source>
   <translation>Sigmoid 与二分类 Softmax</translation>
  </message>
  <message>
   <source>A vector for each class</source>
   <translation>每类一个向量</translation>
  </message>
  <message>
   <source>Softmax gives each class its own vector and its own score, with the bias folded in. It makes the scores positive, and shares them out: $$p = \frac{e^{\theta_1 \cdot x}}{e^{\theta_0 \cdot x} + e^{\theta_1 \cdot x}}$$ The class with the higher score is the likelier.</source>
   <translation>Softmax 为每一类设一个参数向量（偏置已并入），各算一个得分，取指数后再归一化：$$p = \frac{e^{\theta_1 \cdot x}}{e^{\theta_0 \cdot x} + e^{\theta_1 \cdot x}}$$ 得分高的类，概率也大。</translation>
  </message>
  <message>
   <source>Select a point where θ₀ wins.</source>
   <translation>选中一个 θ₀ 得分更高的点。</translation>
  </message>
  <message>
   <source>θ₀ belongs to the crosses. Compare the row θ·x of the table.</source>
   <translation>θ₀ 对应叉号一类。比较表中 θ·x 一行。</translation>
  </message>
  <message>
   <source>The probabilities are [[q]] for −1 and [[p]] for +1. They add up to 1.</source>
   <translation>−1 类的概率为 [[q]]，+1 类为 [[p]]，两者之和为 1。</translation>
  </message>
  <message>
   <source>Divide through</source>
   <translation>化为 Sigmoid 函数</translation>
  </message>
  <message>
   <source>Divide top and bottom by $e^{\theta_1 \cdot x}$, and write $\Delta\theta = \theta_1 - \theta_0$: $$p = \frac{1}{1 + e^{-\Delta\theta \cdot x}} = \sigma(\Delta\theta \cdot x)$$ It is the sigmoid, and $\Delta\theta$ is our $(b, w)$.</source>
   <translation>分子、分母同除以 $e^{\theta_1 \cdot x}$，记 $\Delta\theta = \theta_1 - \theta_0$，得 $$p = \frac{1}{1 + e^{-\Delta\theta \cdot x}} = \sigma(\Delta\theta \cdot x)$$ 这正是 Sigmoid 函数，$\Delta\theta$ 就是前面的 $(b, w)$。</translation>
  </message>
  <message>
   <source>Take the probe to where the two classes tie. Now: p = [[p]].</source>
   <translation>把探针移到两类概率相等的位置。当前：p = [[p]]。</translation>
  </message>
  <message>
   <source>They tie where Δθ·x = 0.</source>
   <translation>概率相等，即 Δθ·x = 0。</translation>
  </message>
  <message>
   <source>The hyperplane is where the two scores are equal.</source>
   <translation>两类得分相等的点构成超平面。</translation>
  </message>
  <message>
   <source>Only the difference counts</source>
   <translation>起作用的只有两者之差</translation>
  </message>
  <message>
   <source>Add one vector $v$ to both. Top and bottom gain the same factor $e^{v \cdot x}$, which cancels. So one vector is spare, and may be set to zero. That is why logistic regression needs only one for two classes. The selected point has $p = [[p]]$.</source>
   <translation>两个向量同加 $v$，分子、分母都多出因子 $e^{v \cdot x}$，可以约去。因此有一个向量是冗余的，可取为零，二分类的逻辑回归只需一个向量。选中的点 $p = [[p]]$。</translation>
  </message>
  <message>
   <source>Move both vectors until the arrow θ₀ shrinks to nothing.</source>
   <translation>同时平移两个向量，使 θ₀ 变为零向量。</translation>
  </message>
  <message>
   <source>Drag the handle in the middle of Δθ.</source>
   <translation>拖动 Δθ 中点的手柄。</translation>
  </message>
  <message>
   <source>The arrow θ₁ is now w, and p is still [[p]]. The two biases could be shifted in the same way.</source>
   <translation>此时箭头 θ₁ 就是 w，p 仍为 [[p]]。两个偏置也可以这样同时平移。</translation>
  </message>
  <message>
   <source>One data set, four models</source>
   <translation>一个数据集，四种模型</translation>
  </message>
  <message>
   <source>The perceptron: any line will do</source>
   <translation>感知机：分开即可</translation>
  </message>
  <message>
   <source>The perceptron visits the points in turn. Whenever $y f(x) \le 0$, it corrects itself: $$w \leftarrow w + y\,x, \quad b \leftarrow b + y$$ It stops at the first line that separates the classes, however narrowly. Here its margin is [[margin]]. If no line separates them, it never settles.</source>
   <translation>感知机逐个检查样本，遇到 $y f(x) \le 0$ 的点就更新：$$w \leftarrow w + y\,x, \quad b \leftarrow b + y$$ 一旦把两类分开，算法就停止，不论直线离样本多近。图中的几何间隔为 [[margin]]。数据线性不可分时，算法不收敛。</translation>
  </message>
  <message>
   <source>Choose the model that makes the margin as wide as it can be.</source>
   <translation>选出使几何间隔最大的模型。</translation>
  </message>
  <message>
   <source>It is the hard-margin SVM.</source>
   <translation>选择硬间隔支持向量机。</translation>
  </message>
  <message>
   <source>The margin is now [[best.margin]]. The perceptron’s line stays, pinned, for comparison.</source>
   <translation>几何间隔增至 [[best.margin]]。感知机的直线留在图中，以便对比。</translation>
  </message>
  <message>
   <source>Hinge loss and log loss</source>
   <translation>合页损失与对数损失</translation>
  </message>
  <message>
   <source>The soft-margin SVM and logistic regression differ only in their loss. The hinge is exactly zero beyond $\hat{\gamma} = 1$, so distant points have no say. The log loss is never zero: every point has a say, and the answer is a probability.</source>
   <translation>软间隔支持向量机与逻辑回归只是损失函数不同。合页损失在 $\hat{\gamma} \ge 1$ 时为零，远处的点不影响解。对数损失恒为正，每个点都有影响，模型还能输出概率。</translation>
  </message>
  <message>
   <source>Select a circle that the hinge ignores.</source>
   <translation>选中一个合页损失为零的圆点。</translation>
  </message>
  <message>
   <source>Any circle beyond L1 will do.</source>
   <translation>间隔边界 L1 之外的圆点都可以。</translation>
  </message>
  <message>
   <source>Its $\hat{\gamma}$ is [[f]]. Its hinge loss is 0, and its log loss is small but positive.</source>
   <translation>该点 $\hat{\gamma}$ = [[f]]，合页损失为 0，对数损失很小但仍为正。</translation>
  </message>
  <message>
   <source>Naive Bayes is generative</source>
   <translation>朴素贝叶斯是生成模型</translation>
  </message>
  <message>
   <source>Those three are discriminative: they learn only how to tell $y$ from $x$. Naive Bayes is generative: it learns what each class looks like, and then uses Bayes’ rule, $$p(y \mid x) \propto p(y) \, p(x_1 \mid y) \, p(x_2 \mid y)$$ Each factor in $x$ is a Gaussian. “Naive” means independent within a class, so the ellipses cannot tilt.</source>
   <translation>前三种都是判别模型，直接学习如何由 $x$ 预测 $y$。朴素贝叶斯是生成模型，先估计各类的分布，再用贝叶斯定理：$$p(y \mid x) \propto p(y) \, p(x_1 \mid y) \, p(x_2 \mid y)$$ 每个特征的类条件分布都取高斯分布。“朴素”指条件独立性假设，所以椭圆不会倾斜。</translation>
  </message>
  <message>
   <source>Drag the selected circle far up, to x₂ above 4.</source>
   <translation>把选中的圆点向上拖远，直到 x₂ 大于 4。</translation>
  </message>
  <message>
   <source>Go straight up, and watch the ellipse.</source>
   <translation>竖直向上拖，同时观察椭圆。</translation>
  </message>
  <message>
   <source>Its ellipse stretched and the boundary moved, although the point was never in doubt.</source>
   <translation>该点的类别毫无疑问，却拉长了椭圆，决策边界也随之移动。</translation>
  </message>
  <message>
   <source>All four together</source>
   <translation>四种模型的比较</translation>
  </message>
  <message>
   <source>On tidy data the four nearly agree. They differ in what they listen to: the perceptron to its mistakes, the SVM (the solid line) to the points at the margin, logistic regression to all points by their doubt, and naive Bayes to means and variances.</source>
   <translation>数据规整时，四种模型的结果相近，但依据各不相同：感知机依据误分类点，支持向量机（实线）依据支持向量，逻辑回归依据全部样本（越难分的影响越大），朴素贝叶斯依据均值和方差。</translation>
  </message>
  <message>
   <source>Add one cross deep among the circles. What does each model do?</source>
   <translation>在圆点中间添加一个叉号，各模型有何变化？</translation>
  </message>
  <message>
   <source>Right-click there. Then drag the new point about.</source>
   <translation>单击右键添加，再拖动它试试。</translation>
  </message>
  <message>
   <source>The SVM and logistic regression pay for it, and naive Bayes refits the crosses. The perceptron can never finish, so its line is gone.</source>
   <translation>支持向量机和逻辑回归的损失增大，朴素贝叶斯重新估计叉号的分布，感知机不再收敛，直线随之消失。</translation>
  </message>
  <message>
   <source>Many classes</source>
   <translation>多分类</translation>
  </message>
  <message>
   <source>One against one</source>
   <translation>一对一</translation>
  </message>
  <message>
   <source>A line has two sides, and here are [[classes]] classes. One way out is to fit a two-class machine to each pair: $K(K-1)/2$ of them, here [[machines]].

Each machine votes for one of its two classes, and the class with most votes wins.</source>
   <translation>一条直线只有两侧，这里却有 [[classes]] 个类别。办法之一是每两类训练一个二分类器，共 $K(K-1)/2$ 个，本例为 [[machines]] 个。

预测时，每个二分类器给自己的两类之一投一票，得票最多的类胜出。</translation>
  </message>
  <message>
   <source>Look at the machine for B and A.</source>
   <translation>查看区分 B 和 A 的二分类器。</translation>
  </message>
  <message>
   <source>Choose the pair in the list that says “All classes”.</source>
   <translation>在显示“全部类别”的列表中选择这一对。</translation>
  </message>
  <message>
   <source>It is an ordinary SVM, fitted to [[n]] points. It has never seen C, yet it votes there too.</source>
   <translation>它就是普通的支持向量机，只用 [[n]] 个点训练。它没见过 C 类，遇到 C 类的点却照样投票。</translation>
  </message>
  <message>
   <source>Votes can tie</source>
   <translation>可能出现平票</translation>
  </message>
  <message>
   <source>The three lines were fitted separately, so nothing makes them meet in one point. Between them is the hatched triangle, where the votes go round in a circle, and each class gets one.

A further rule has to decide. Here the largest sum of signed $f$ wins.</source>
   <translation>三条直线各自独立训练，没有理由恰好交于一点。在它们围成的三角形（阴影部分）里，三类互有胜负，各得一票。

这时只能另立规则。这里比较各类带符号的 $f$ 之和，大者胜出。</translation>
  </message>
  <message>
   <source>Drag the probe to where the votes tie.</source>
   <translation>把探针拖到出现平票的位置。</translation>
  </message>
  <message>
   <source>Take it into the triangle. The Maths page lists the votes.</source>
   <translation>把探针拖进三角形。“推导”页列出了得票情况。</translation>
  </message>
  <message>
   <source>One vote each. The sums give this place to [[predicted]].</source>
   <translation>三类各得一票。比较 f 之和后，此处判为 [[predicted]]。</translation>
  </message>
  <message>
   <source>One against the rest</source>
   <translation>一对其余</translation>
  </message>
  <message>
   <source>Another way is one machine for each class against all the rest. The largest $f$ wins.

But no line parts the middle band from both its neighbours. Its machine claims nothing, so B wins only where the other two score lower still. That costs [[errors]] errors.</source>
   <translation>也可以让每一类对其余各类训练一个二分类器，取 $f$ 最大的类。

但中间这一类夹在两类之间，任何直线都无法把它单独分出来。它的二分类器处处给出负分，只有另两类得分更低时 B 才胜出，结果错了 [[errors]] 个点。</translation>
  </message>
  <message>
   <source>Get every point right, with the same SVM.</source>
   <translation>仍用这个支持向量机，把所有点都分对。</translation>
  </message>
  <message>
   <source>A line does part B from each neighbour alone.</source>
   <translation>B 与任何一个相邻的类，单独看都是线性可分的。</translation>
  </message>
  <message>
   <source>Each pair is separable, though one class against the rest is not.</source>
   <translation>两两线性可分，并不意味着一类与其余各类线性可分。</translation>
  </message>
  <message>
   <source>Softmax is not a vote</source>
   <translation>Softmax 不是投票</translation>
  </message>
  <message>
   <source>Logistic machines that vote leave a triangle too. Softmax instead gives each class one score, $f_k = w_k \cdot x + b_k$, and fits them all together. The largest wins.

A border is where two scores are equal. If $f_A = f_B$ and $f_B = f_C$, then $f_A = f_C$: the three borders must meet.</source>
   <translation>让逻辑回归两两投票，同样会留下三角形。Softmax 回归则给每一类一个得分 $f_k = w_k \cdot x + b_k$，所有参数一起训练，得分最高的类胜出。

两类得分相等之处就是决策边界。由 $f_A = f_B$ 和 $f_B = f_C$ 可得 $f_A = f_C$，所以三条边界必交于一点。</translation>
  </message>
  <message>
   <source>Change to softmax, and watch the triangle.</source>
   <translation>改用 Softmax，注意三角形的变化。</translation>
  </message>
  <message>
   <source>It is in the list that says “One against one”.</source>
   <translation>在显示“一对一”的列表中选择。</translation>
  </message>
  <message>
   <source>It is gone. Three numbers can always be ranked, but three separate verdicts need not agree.</source>
   <translation>三角形消失了。三个数总能排出大小，三次独立的判断却可能互相矛盾。</translation>
  </message>
  <message>
   <source>One sum for all classes</source>
   <translation>各类共用一个分母</translation>
  </message>
  <message>
   <source>The scores become probabilities that add up to 1: $$p_k = \frac{e^{f_k}}{{\textstyle\sum}_j e^{f_j}}$$ Training lowers $-\log p$ of each point’s own class. All classes share the sum, so every point pulls on every $w_k$.</source>
   <translation>把得分化为总和为 1 的概率：$$p_k = \frac{e^{f_k}}{{\textstyle\sum}_j e^{f_j}}$$ 训练就是减小各点真实类别的 $-\log p$。各类共用分母，所以每个样本点都会影响所有的 $w_k$。</translation>
  </message>
  <message>
   <source>Drag the probe until no class has more than 0.45. The largest now: [[top_p]].</source>
   <translation>拖动探针，使各类的概率都不超过 0.45。当前最大值：[[top_p]]。</translation>
  </message>
  <message>
   <source>On a border, two classes are level. Where are all three?</source>
   <translation>在边界上，两类概率相等。哪里三类都相等？</translation>
  </message>
  <message>
   <source>Where the borders meet, each class has 1/3.</source>
   <translation>在三条边界的交点处，各类的概率都是 1/3。</translation>
  </message>
  <message>
   <source>A rare class</source>
   <translation>类别不平衡</translation>
  </message>
  <message>
   <source>Accuracy misleads</source>
   <translation>准确率会误导</translation>
  </message>
  <message>
   <source>Of [[n]] synthetic patients, [[positives]] are sick. Logistic regression has an accuracy of [[accuracy]]%, but it finds only [[true_positives]] of the sick.

The share of the sick that a model finds is its recall: here [[recall]]%.</source>
   <translation>这组合成数据有 [[n]] 名受检者，其中 [[positives]] 人患病。逻辑回归的准确率高达 [[accuracy]]%，却只查出 [[true_positives]] 名患者。

患者中被查出的比例称为查全率，这里只有 [[recall]]%。</translation>
  </message>
  <message>
   <source>Find a model that is 95% right and finds nobody.</source>
   <translation>找一个准确率达到 95%、却一名患者也查不出的模型。</translation>
  </message>
  <message>
   <source>Try the soft-margin SVM.</source>
   <translation>试试软间隔支持向量机。</translation>
  </message>
  <message>
   <source>Calling everyone healthy scores [[accuracy]]%. Any accuracy must be set against that.</source>
   <translation>全部判为健康，准确率就有 [[accuracy]]%。谈准确率，先要和这个基准比。</translation>
  </message>
  <message>
   <source>Move the threshold</source>
   <translation>移动阈值</translation>
  </message>
  <message>
   <source>The scores are better than the verdicts. A sick patient outscores a healthy one with probability [[auc]]: that is the AUC, the area under this curve. So call a patient sick when $f \ge t$, and lower $t$. Each place on the ROC curve is one threshold.</source>
   <translation>分类结果虽差，得分却有用：任取一名患者和一名健康人，患者得分更高的概率是 [[auc]]。这就是 AUC，即曲线下的面积。不妨改为 $f \ge t$ 时判为患病，再调低阈值 $t$。ROC 曲线上的每一点对应一个阈值。</translation>
  </message>
  <message>
   <source>Find at least 70% of the sick, with at most 90 false alarms. Now: [[recall]]%, with [[false_positives]].</source>
   <translation>查出至少 70% 的患者，且误报不超过 90 人。当前：[[recall]]%，[[false_positives]] 人。</translation>
  </message>
  <message>
   <source>Drag the marker up the curve, or type a threshold near −3.</source>
   <translation>沿曲线向上拖动标记，或输入 −3 左右的阈值。</translation>
  </message>
  <message>
   <source>Accuracy fell, and the test became useful. Nothing was fitted again.</source>
   <translation>准确率下降了，筛查却有了用处。模型并没有重新训练。</translation>
  </message>
  <message>
   <source>The price is precision</source>
   <translation>代价是查准率</translation>
  </message>
  <message>
   <source>At $t = [[threshold]]$, [[true_positives]] sick patients are found, along with [[false_positives]] healthy ones. The share of alarms that are true is the precision: [[precision]]%.

The ROC curve hides this, because it divides the false alarms by all [[negatives]] healthy patients.</source>
   <translation>取 $t = [[threshold]]$，查出了 [[true_positives]] 名患者，也误报了 [[false_positives]] 名健康人。判为患病的人中真正患病的比例称为查准率，这里是 [[precision]]%。

ROC 曲线上看不出这一点，因为假正例率的分母是全部 [[negatives]] 名健康人。</translation>
  </message>
  <message>
   <source>Make half the alarms true, and still find 30% of the sick.</source>
   <translation>使查准率达到 50%，同时查全率不低于 30%。</translation>
  </message>
  <message>
   <source>Raise the threshold to about −1.</source>
   <translation>把阈值调高到 −1 左右。</translation>
  </message>
  <message>
   <source>More of one costs some of the other. Choose by what a miss and a false alarm cost.</source>
   <translation>两者不可兼得，取舍要看漏诊和误报各自的代价。</translation>
  </message>
  <message>
   <source>Or weight the classes</source>
   <translation>也可以给类别加权</translation>
  </message>
  <message>
   <source>A weight changes the fit itself: a point of weight $s$ counts as $s$ copies. “Balanced” gives both classes the same total weight.

Without weights, $w = ([[w1]], [[w2]])$ and $b = [[b]]$. Watch which of them changes.</source>
   <translation>权重改变的是训练本身：权重为 $s$ 的点相当于重复 $s$ 次。“按类别平衡”使两类的总权重相等。

不加权时，$w = ([[w1]], [[w2]])$，$b = [[b]]$。注意加权后哪个会变。</translation>
  </message>
  <message>
   <source>Find 70% of the sick by weights alone.</source>
   <translation>只调整权重，查出 70% 的患者。</translation>
  </message>
  <message>
   <source>Press “Class weights…” and choose balanced.</source>
   <translation>点击“类别权重…”，选择按类别平衡。</translation>
  </message>
  <message>
   <source>Mostly b has moved. For logistic regression, class weights act much like a threshold.</source>
   <translation>变化的主要是 b。对逻辑回归而言，类别权重的作用与移动阈值相近。</translation>
  </message>
  <message>
   <source>When only weights help</source>
   <translation>只能靠权重的情形</translation>
  </message>
  <message>
   <source>The soft-margin SVM gave up on the rare class: $\|w\| = [[norm]]$, so every patient has the same score, and the AUC is [[auc]]. A threshold can only cut the ranking that a fit gives. Weights can change the ranking.</source>
   <translation>软间隔支持向量机干脆放弃了少数类：$\|w\| = [[norm]]$，所有人得分相同，AUC 为 [[auc]]。阈值只能在已有的排序上选择分界，权重却能改变排序本身。</translation>
  </message>
  <message>
   <source>Raise the AUC above 0.8. Try the threshold first.</source>
   <translation>把 AUC 提高到 0.8 以上。先试试阈值。</translation>
  </message>
  <message>
   <source>No threshold changes the AUC. Balance the classes.</source>
   <translation>阈值不会改变 AUC。请按类别平衡权重。</translation>
  </message>
  <message>
   <source>With weights, the sick cost too much to ignore, and the SVM draws a line.</source>
   <translation>加权之后，漏掉患者的损失不容忽视，支持向量机才给出了分界线。</translation>
  </message>
  <message>
   <source>Choosing C and γ</source>
   <translation>选择 C 和 γ</translation>
  </message>
  <message>
   <source>Training errors cannot choose</source>
   <translation>训练误差不能用来选参数</translation>
  </message>
  <message>
   <source>An RBF machine needs $C$ and $\gamma$, and its solver chooses neither. On these [[n]] synthetic points it starts with [[errors]] errors.

Why not take the values that make the fewest?</source>
   <translation>高斯核支持向量机有 $C$ 和 $\gamma$ 两个超参数，求解器不会替我们选。在这 [[n]] 个合成样本点上，它起初错了 [[errors]] 个。

直接取错得最少的那组值，行不行？</translation>
  </message>
  <message>
   <source>Bring the training errors down to 0.</source>
   <translation>把训练误差降到 0。</translation>
  </message>
  <message>
   <source>Raise both a long way.</source>
   <translation>把两个参数都大幅调高。</translation>
  </message>
  <message>
   <source>Each stray point has bent the boundary around itself. Training errors always favour learning by heart.</source>
   <translation>决策边界迁就了每一个噪声点。只看训练误差，选出的总是死记硬背的模型。</translation>
  </message>
  <message>
   <source>Hold out each fold in turn</source>
   <translation>k 折交叉验证</translation>
  </message>
  <message>
   <source>Judge a model on points that it has not seen. Deal the points into [[folds]] folds. Fit to all but one, and count the errors on that one. Do so for each fold in turn.

The canvas marks one fold, and the boundary fitted without it. Over all folds, [[cv_error]]% of the points are wrong.</source>
   <translation>评价模型要用它没见过的点。把样本分成 [[folds]] 折，每次留出一折，用其余各折训练，再统计留出那一折的错误，如此轮流一遍。

画布上标出了其中一折，以及不用这一折训练出的边界。各折合计，错误率为 [[cv_error]]%。</translation>
  </message>
  <message>
   <source>Raise “Show fold”, below, to the last fold.</source>
   <translation>调大下方的“显示某一折”，逐折看到最后一折。</translation>
  </message>
  <message>
   <source>The box is under the plot. Watch the canvas.</source>
   <translation>输入框在图表下方。注意画布上的变化。</translation>
  </message>
  <message>
   <source>Each point has been predicted once, by a fit that never saw it.</source>
   <translation>每个点都恰好被预测了一次，而且训练时都没有用到它。</translation>
  </message>
  <message>
   <source>The validation curve</source>
   <translation>验证曲线</translation>
  </message>
  <message>
   <source>Repeat that for each $\gamma$, with $C = [[C]]$. The training error falls as $\gamma$ grows, but the validation error falls and then rises.

On the left the model is too stiff, and underfits. On the right it overfits.</source>
   <translation>固定 $C = [[C]]$，对每个 $\gamma$ 各做一次交叉验证。$\gamma$ 增大时，训练误差不断下降，验证误差却先降后升。

左端模型过于简单，是欠拟合；右端则是过拟合。</translation>
  </message>
  <message>
   <source>Click the $\gamma$ with the least validation error.</source>
   <translation>在曲线上点击验证误差最小的 $\gamma$。</translation>
  </message>
  <message>
   <source>It has a ring. Only the values on the curve have been tried.</source>
   <translation>该点带有圆圈。只有曲线上的这些取值做过验证。</translation>
  </message>
  <message>
   <source>It gets [[errors]] training points wrong, yet no other γ does better on unseen ones.</source>
   <translation>它分错了 [[errors]] 个训练样本，对没见过的点却不比其他任何 γ 差。</translation>
  </message>
  <message>
   <source>Search both together</source>
   <translation>两个参数一起搜索</translation>
  </message>
  <message>
   <source>The best $\gamma$ depends on $C$, so try a grid of both. Each cell is a whole cross-validation, and pale is good.

The good cells form a valley: a larger $C$ makes up for a smaller $\gamma$.</source>
   <translation>最优的 $\gamma$ 与 $C$ 有关，所以要做网格搜索。每一格都是一次完整的交叉验证，颜色越浅，误差越小。

较好的格子连成一条谷地：$\gamma$ 小一些，可以用更大的 $C$ 来弥补。</translation>
  </message>
  <message>
   <source>Click a cell with the least error.</source>
   <translation>点击误差最小的一格。</translation>
  </message>
  <message>
   <source>The best has a black frame. Of equals, it has the smallest C.</source>
   <translation>最优的一格带有黑框。误差相同时取 C 最小的。</translation>
  </message>
  <message>
   <source>Do not trust small differences: with [[n]] points, one error is more than 1%.</source>
   <translation>不必在意细小的差别：只有 [[n]] 个点，多错一个就差 1% 以上。</translation>
  </message>
  <message>
   <source>Test once, at the end</source>
   <translation>最后只测试一次</translation>
  </message>
  <message>
   <source>The best cell was picked for its score, so that score tends to flatter it. An honest one needs points that took no part in the choice.

Here are [[held_out]] fresh ones, drawn hollow. Fitted to all [[n]] training points with $C = [[C]]$ and $\gamma = [[gamma]]$, the model gets [[test_errors]] of them wrong.

Report that, and stop. Tuning further on these points would make them one more validation set.</source>
   <translation>最优的一格是按验证误差挑出来的，这个误差往往偏乐观。要如实评价，必须用没有参与选择的点。

图中 [[held_out]] 个空心点是新的测试样本。取 $C = [[C]]$、$\gamma = [[gamma]]$，用全部 [[n]] 个训练样本训练，模型在测试集上错了 [[test_errors]] 个。

报告这个结果，到此为止。如果再根据它调参，测试集就又成了验证集。</translation>
  </message>
  <message>
   <source>The lift and the kernel trick</source>
   <translation>升维与核技巧</translation>
  </message>
  <message>
   <source>Lift the points</source>
   <translation>升到三维</translation>
  </message>
  <message>
   <source>No line separates a ring from its centre. So give each point a third coordinate, its squared distance from the origin: $$\varphi(x) = (x_1,\; x_2,\; x_1^2 + x_2^2)$$ The map $\varphi$ lifts the plane into a feature space, where it becomes a bowl.</source>
   <translation>内外两圈样本点线性不可分。给每个点添上第三个坐标，取它到原点距离的平方：$$\varphi(x) = (x_1,\; x_2,\; x_1^2 + x_2^2)$$ 映射 $\varphi$ 把平面送入特征空间，平面就弯成了抛物面。</translation>
  </message>
  <message>
   <source>Lift the points all the way.</source>
   <translation>把样本点升到最高。</translation>
  </message>
  <message>
   <source>Drag Lift to the right. Drag the picture to look from another side.</source>
   <translation>向右拖动“升维”滑块。拖动图像可以换个角度观察。</translation>
  </message>
  <message>
   <source>The crosses rise far, and the circles stay low. There is room for a plane between them.</source>
   <translation>叉号升得高，圆点留在低处，两类之间放得下一个平面了。</translation>
  </message>
  <message>
   <source>A plane up there, a curve down here</source>
   <translation>上面是平面，下面是曲线</translation>
  </message>
  <message>
   <source>Up here the SVM does what it always does: it finds the plane $$w \cdot \varphi(x) + b = 0$$ with the widest margin. The plane cuts the bowl in a loop. Dropped onto the floor, that loop is the curved boundary.</source>
   <translation>在特征空间里，支持向量机照常求最大间隔的分离超平面：$$w \cdot \varphi(x) + b = 0$$ 超平面与抛物面交成一条闭合曲线，把这条曲线投影到底面，就是原平面上的决策边界。</translation>
  </message>
  <message>
   <source>Look along the plane.</source>
   <translation>从侧面观察，使超平面看起来是一条直线。</translation>
  </message>
  <message>
   <source>It is the familiar picture: a line, L1, L2 and a Gap of [[gap]], held by [[support]] support vectors.</source>
   <translation>又是熟悉的图景：一条直线和两条间隔边界，间隔带宽度为 [[gap]]，由 [[support]] 个支持向量决定。</translation>
  </message>
  <message>
   <source>The lift must suit the points</source>
   <translation>映射要适合数据</translation>
  </message>
  <message>
   <source>In XOR both classes are equally far from the origin, so the bowl lifts them equally high. The solver’s plane gets [[errors]] of [[n]] wrong.

To choose a kernel is to choose a lift.</source>
   <translation>异或数据的两类到原点一样远，在抛物面上也就一样高。求得的超平面在 [[n]] 个点中分错了 [[errors]] 个。

选核函数，其实就是选特征映射。</translation>
  </message>
  <message>
   <source>Find the lift into three dimensions that parts them.</source>
   <translation>找出能把两类分开的三维映射。</translation>
  </message>
  <message>
   <source>The sign of x₁x₂ tells the classes apart. Which surface has that height?</source>
   <translation>两类样本点的 x₁x₂ 符号相反。哪个曲面以它为高度？</translation>
  </message>
  <message>
   <source>The saddle raises two corners and lowers the other two. A plane cuts it in a hyperbola.</source>
   <translation>马鞍面抬高相对的两个角，压低另外两个，与超平面的交线是双曲线。</translation>
  </message>
  <message>
   <source>Never lift at all</source>
   <translation>不必真的升维</translation>
  </message>
  <message>
   <source>The SVM needs only inner products of lifted points. For this cone, $\varphi(x) = (x_1^2,\; \sqrt{2}\,x_1 x_2,\; x_2^2)$, they multiply out to $$\varphi(x) \cdot \varphi(x') = (x \cdot x')^2 = K(x, x')$$ The right side never leaves the plane. That is the kernel trick.</source>
   <translation>支持向量机只用到升维后各点的内积。取 $\varphi(x) = (x_1^2,\; \sqrt{2}\,x_1 x_2,\; x_2^2)$，平面变成圆锥面，把内积展开可得 $$\varphi(x) \cdot \varphi(x') = (x \cdot x')^2 = K(x, x')$$ 右边在原平面上就能算出，这就是核技巧。</translation>
  </message>
  <message>
   <source>Select two points with K = 0: click, then Shift-click.</source>
   <translation>选出 K = 0 的两个点（按住 Shift 单击可多选）。</translation>
  </message>
  <message>
   <source>On the canvas, find two at right angles from the origin.</source>
   <translation>在画布上找：从原点看，两点的方向应当垂直。</translation>
  </message>
  <message>
   <source>At right angles in the plane, and so also on the cone. Both ways agree for every pair.</source>
   <translation>两个向量在原平面上正交，映射后仍然正交。任取两点，两种算法的结果都相同。</translation>
  </message>
  <message>
   <source>Too many dimensions to draw</source>
   <translation>画不出来的特征空间</translation>
  </message>
  <message>
   <source>The RBF kernel’s $\varphi$ has infinitely many coordinates, yet $K$ is as cheap as ever. We cannot draw that space, so the height here is the score: $$f(x) = \sum_i \alpha_i \, y_i \, K(x_i, x) + b$$ Each support vector adds one bump.</source>
   <translation>高斯核对应的 $\varphi$ 有无穷多维，$K$ 却照样好算。这样的空间画不出来，所以图中的高度改为决策函数值：$$f(x) = \sum_i \alpha_i \, y_i \, K(x_i, x) + b$$ 每个支持向量贡献一项，形如一座小山或一个凹坑。</translation>
  </message>
  <message>
   <source>Select a support vector that digs a pit.</source>
   <translation>选出一个形成凹坑的支持向量。</translation>
  </message>
  <message>
   <source>Its αy must be negative. Click a cross that has an outline.</source>
   <translation>它的 αy 应为负。单击带外框的叉号。</translation>
  </message>
  <message>
   <source>Its own term is a pit, [[alpha]] deep. With b, all such terms add up to the surface.</source>
   <translation>这一项是深 [[alpha]] 的凹坑。把各项相加，再加上 b，就得到整个曲面。</translation>
  </message>
  <message>
   <source>Duality and KKT</source>
   <translation>对偶问题与 KKT 条件</translation>
  </message>
  <message>
   <source>Where α comes from</source>
   <translation>α 从何而来</translation>
  </message>
  <message>
   <source>The primal problem makes $\tfrac{1}{2}\|w\|^2$ least, with every $\hat{\gamma}_i \ge 1$. Give each of these constraints a price $\alpha_i \ge 0$, and you have the Lagrangian: $$L = \tfrac{1}{2}\|w\|^2 - {\textstyle\sum}_i \, \alpha_i (\hat{\gamma}_i - 1)$$ It is least where $w = {\textstyle\sum}_i \, \alpha_i y_i x_i$, provided that ${\textstyle\sum}_i \, \alpha_i y_i = 0$. So the $\alpha$ decide $w$.</source>
   <translation>原始问题是在所有 $\hat{\gamma}_i \ge 1$ 的约束下最小化 $\tfrac{1}{2}\|w\|^2$。对每个约束引入乘子 $\alpha_i \ge 0$，得到拉格朗日函数：$$L = \tfrac{1}{2}\|w\|^2 - {\textstyle\sum}_i \, \alpha_i (\hat{\gamma}_i - 1)$$令偏导数为零，得 $w = {\textstyle\sum}_i \, \alpha_i y_i x_i$ 和 ${\textstyle\sum}_i \, \alpha_i y_i = 0$。可见 $w$ 完全由 $\alpha$ 决定。</translation>
  </message>
  <message>
   <source>Click a point whose α is above 0.</source>
   <translation>单击一个乘子大于 0 的样本点。</translation>
  </message>
  <message>
   <source>A constraint costs nothing unless it holds the band back.</source>
   <translation>只有限制了间隔带的约束，乘子才可能大于 0。</translation>
  </message>
  <message>
   <source>Its α is [[alpha]]: it is a support vector.</source>
   <translation>该点的 α 为 [[alpha]]，是支持向量。</translation>
  </message>
  <message>
   <source>The dual climbs from below</source>
   <translation>对偶目标值从下方逼近</translation>
  </message>
  <message>
   <source>Put that $w$ back into $L$, and the dual is left: $$D = {\textstyle\sum}_i \, \alpha_i - \tfrac{1}{2}\|w\|^2$$ Now you choose the $\alpha$. They weight a mean in each hull, $u$ and $v$, and $w$ points from $v$ to $u$. No choice takes $D$ past the primal's optimum.</source>
   <translation>把 $w$ 代回 $L$，就得到对偶问题的目标函数：$$D = {\textstyle\sum}_i \, \alpha_i - \tfrac{1}{2}\|w\|^2$$现在由你来选 $\alpha$。两类各按 $\alpha$ 加权，得到凸包中的均值 $u$ 和 $v$，$w$ 由 $v$ 指向 $u$。无论怎样选，$D$ 都不会超过原始问题的最优值。</translation>
  </message>
  <message>
   <source>Raise your dual to 0.9. The other class follows each move, to keep Σ αy = 0.</source>
   <translation>把对偶目标值提高到 0.9。另一类的 α 会随之变化，以保持 Σ αy = 0。</translation>
  </message>
  <message>
   <source>Bring u and v close: raise #2 and #3, and take #1 and #4 to 0.</source>
   <translation>让 u 和 v 靠近：调大 #2 和 #3，再把 #1 和 #4 调到 0。</translation>
  </message>
  <message>
   <source>The closer u and v are, the higher the dual can go.</source>
   <translation>u 和 v 越近，对偶目标值就能升得越高。</translation>
  </message>
  <message>
   <source>The KKT conditions</source>
   <translation>KKT 条件</translation>
  </message>
  <message>
   <source>The two values meet exactly when four conditions hold. The sliders keep two: stationarity, and dual feasibility. Primal feasibility asks for every $\hat{\gamma}_i \ge 1$, and complementary slackness for $$\alpha_i (\hat{\gamma}_i - 1) = 0$$ So only a point on its margin may have $\alpha_i &gt; 0$.</source>
   <translation>两个目标值相等，当且仅当四个条件同时成立。滑块已经保证了驻点条件和对偶可行性；原始可行性要求所有 $\hat{\gamma}_i \ge 1$；互补松弛条件要求$$\alpha_i (\hat{\gamma}_i - 1) = 0$$所以只有间隔边界上的点才可能有 $\alpha_i &gt; 0$。</translation>
  </message>
  <message>
   <source>One point has α &gt; 0 far beyond its margin. Mend that, then make your dual equal its primal.</source>
   <translation>有一个点远在间隔边界之外，却有 α &gt; 0。请先改正，再使对偶目标值与原始目标值相等。</translation>
  </message>
  <message>
   <source>Take #4 to 0. Then raise #3 until the dotted lines pass through #2 and #3.</source>
   <translation>先把 #4 调到 0，再调大 #3，直到两条点线分别经过 #2 和 #3。</translation>
  </message>
  <message>
   <source>Both values are [[alpha.dual]], which proves that [[alpha.equation]] is the best line.</source>
   <translation>两个目标值都是 [[alpha.dual]]，这就证明了 [[alpha.equation]] 是最优分离超平面。</translation>
  </message>
  <message>
   <source>C shrinks the hulls</source>
   <translation>C 使凸包缩减</translation>
  </message>
  <message>
   <source>A soft margin changes one thing in the dual: $0 \le \alpha_i \le C$. No point can now have more than a limited share of its class's mean, so $u$ and $v$, the filled diamonds, are kept inside reduced hulls.

The whole hulls, dotted, overlap. The reduced ones part as $C$ falls, and $w$ runs along the shortest way between them.</source>
   <translation>改用软间隔后，对偶问题只有一处不同：$0 \le \alpha_i \le C$。每个点在本类均值中所占的比例有了上限，$u$ 和 $v$（实心菱形）只能落在缩减凸包内。

点线画出的两个完整凸包相互重叠，缩减凸包则随 $C$ 减小而分开，$w$ 沿着它们最近点对的连线方向。</translation>
  </message>
  <message>
   <source>Lower C until at least 40 points share the work as support vectors.</source>
   <translation>调小 C，直到支持向量不少于 40 个。</translation>
  </message>
  <message>
   <source>Try C near 0.03, and watch the hulls draw apart.</source>
   <translation>把 C 调到 0.03 附近，观察两个缩减凸包逐渐分开。</translation>
  </message>
  <message>
   <source>[[best.at_bound]] of them have α = C. Each mean rests on many points, so no stray one can pull it far.</source>
   <translation>其中 [[best.at_bound]] 个达到上界 α = C。均值由许多点共同决定，个别离群点的影响就很小了。</translation>
  </message>
  <message>
   <source>Why the dual is worth it</source>
   <translation>为什么要转向对偶问题</translation>
  </message>
  <message>
   <source>In the dual the points appear only as inner products $x_i \cdot x_j$. Put a kernel $K(x_i, x_j)$ in their place, and nothing else changes: one $\alpha$ for each point, the same bounds and the same KKT conditions, however many dimensions $w$ has.</source>
   <translation>在对偶问题中，样本点只以内积 $x_i \cdot x_j$ 的形式出现。把内积换成核函数 $K(x_i, x_j)$，其余一切照旧：无论 $w$ 有多少维，仍是每个点一个 $\alpha$，上下界和 KKT 条件也都不变。</translation>
  </message>
  <message>
   <source>Choose a kernel that makes no errors, and scroll down to find K in the dual.</source>
   <translation>选一个能把所有点分对的核函数，再向下滚动，在对偶问题中找到 K。</translation>
  </message>
  <message>
   <source>The RBF kernel can close a curve.</source>
   <translation>高斯核可以围出封闭的曲线。</translation>
  </message>
  <message>
   <source>The primal and the dual still meet, at [[best.dual]].</source>
   <translation>两个目标值依然相等，都是 [[best.dual]]。</translation>
  </message>
  <message>
   <source>Margins beyond classification</source>
   <translation>从分类到异常检测与回归</translation>
  </message>
  <message>
   <source>A share in place of a price</source>
   <translation>用比例代替惩罚参数</translation>
  </message>
  <message>
   <source>C is hard to choose, because its size means nothing by itself. The ν-SVM asks for a share instead. A margin error is a point with $\hat{\gamma} &lt; 1$. With $n_e$ of them and $n_s$ support vectors, always $$\frac{n_e}{n} \le \nu \le \frac{n_s}{n}$$ We start at $\nu = [[nu]]$: of [[n]] points, [[margin_errors]] are margin errors and [[support]] are support vectors.</source>
   <translation>$C$ 的大小没有直观含义，难以选取。ν-支持向量机改用一个比例 $\nu$。把 $\hat{\gamma} &lt; 1$ 的样本点称为间隔错误，其个数记为 $n_e$，支持向量的个数记为 $n_s$，则总有 $$\frac{n_e}{n} \le \nu \le \frac{n_s}{n}$$ 起初 $\nu = [[nu]]$：[[n]] 个样本点中，间隔错误有 [[margin_errors]] 个，支持向量有 [[support]] 个。</translation>
  </message>
  <message>
   <source>Choose ν so that at most 20 points are margin errors, and at least 20 are support vectors.</source>
   <translation>调整 ν，使间隔错误不超过 20 个，支持向量不少于 20 个。</translation>
  </message>
  <message>
   <source>There is no need to search. What share of 100 is 20?</source>
   <translation>不必逐个去试：20 占 100 的比例是多少？</translation>
  </message>
  <message>
   <source>ν = 0.2 guarantees both. Yours is the same classifier as the kernel SVM with C = [[equivalent_C]].</source>
   <translation>取 ν = 0.2，两个要求必定同时满足。当前的分类器与 C = [[equivalent_C]] 的核支持向量机完全相同。</translation>
  </message>
  <message>
   <source>Not every ν is possible</source>
   <translation>ν 不能任意取</translation>
  </message>
  <message>
   <source>The dual asks for $\Sigma \, \alpha_i = \nu$, and no $\alpha$ may pass $1/n$. Since $\Sigma \, \alpha_i y_i = 0$, each class must supply half of that sum, so $$\nu \le \frac{2 \min(n_+, n_-)}{n}$$ Here one class has [[positives]] points and the other [[negatives]]. Margin shows each $\alpha$ scaled up, so that the bound is an equivalent $C$.</source>
   <translation>对偶问题要求 $\Sigma \, \alpha_i = \nu$，且每个 $\alpha$ 不超过 $1/n$。又因为 $\Sigma \, \alpha_i y_i = 0$，两类各占总和的一半，所以 $$\nu \le \frac{2 \min(n_+, n_-)}{n}$$ 这里两类分别有 [[positives]] 个和 [[negatives]] 个样本点。界面上的 $\alpha$ 已按比例放大，上界变为等价的 $C$。</translation>
  </message>
  <message>
   <source>Raise ν to the largest value that still has an answer.</source>
   <translation>把 ν 调到仍然有解的最大值。</translation>
  </message>
  <message>
   <source>Put the two counts into the formula. Or go too far, and read what the canvas says.</source>
   <translation>把两类的样本数代入公式；也可以先调过头，看看画布上的提示。</translation>
  </message>
  <message>
   <source>Every point of the rare class now has its α at the bound, and can give no more.</source>
   <translation>此时少数类每个样本点的 α 都已达到上界，无法再增大。</translation>
  </message>
  <message>
   <source>One class</source>
   <translation>单类支持向量机</translation>
  </message>
  <message>
   <source>These points have no labels. Which of them are unusual? The one-class SVM parts them from the origin of feature space, by the widest margin: $$f(x) = \sum_i \alpha_i \, K(x_i, x) - \rho$$ In the plane, $f &gt; 0$ is a region where they are dense. At most a share $\nu$ fall outside it: [[outside]] of [[n]] at $\nu = [[nu]]$.</source>
   <translation>这些样本点没有类别标记，哪些算异常？单类支持向量机在特征空间中以最大间隔把样本点与原点分开：$$f(x) = \sum_i \alpha_i \, K(x_i, x) - \rho$$ 回到平面上，$f &gt; 0$ 就是样本密集的区域。落在区域外的比例不超过 $\nu$：$\nu = [[nu]]$ 时，[[n]] 个点中有 [[outside]] 个。</translation>
  </message>
  <message>
   <source>Leave all five strays outside, and at most two other points.</source>
   <translation>让五个孤立点都留在区域之外，其余的点至多两个在外。</translation>
  </message>
  <message>
   <source>ν is only an upper bound, so try a little more than 7/80. Too small a ν reaches out to the strays.</source>
   <translation>ν 只是上界，可以取得比 7/80 稍大。ν 太小，区域会一直伸到孤立点。</translation>
  </message>
  <message>
   <source>Nobody showed it an outlier. It learnt what is usual, which is how faults and fraud are often caught.</source>
   <translation>没有人告诉模型哪些点异常，它只学习了正常样本的分布。故障检测和欺诈检测常用这种办法。</translation>
  </message>
  <message>
   <source>Regression in a tube</source>
   <translation>回归与 ε-间隔带</translation>
  </message>
  <message>
   <source>Now predict $x_2$ from $x_1$ by a curve $g$. The margin turns inside out: the points should lie within the tube $g \pm \varepsilon$, and only those outside pay. $$\xi = \max(0, \, |x_2 - g(x_1)| - \varepsilon)$$ A point inside has no say in the curve. At $\varepsilon = [[epsilon]]$, [[support]] of the [[n]] are support vectors.</source>
   <translation>现在用曲线 $g$ 由 $x_1$ 预测 $x_2$。与分类正好相反，样本点应当落在 ε-间隔带 $g \pm \varepsilon$ 之内，带外的点才计损失：$$\xi = \max(0, \, |x_2 - g(x_1)| - \varepsilon)$$ 带内的点对曲线没有影响。$\varepsilon = [[epsilon]]$ 时，[[n]] 个点中有 [[support]] 个是支持向量。</translation>
  </message>
  <message>
   <source>Widen the tube until at most 10 support vectors carry the curve. Keep the RMS residual below 0.7.</source>
   <translation>加宽 ε-间隔带，使支持向量不超过 10 个，同时保持均方根残差低于 0.7。</translation>
  </message>
  <message>
   <source>Try an ε near 1. In a much wider tube the curve goes flat.</source>
   <translation>试试 1 附近的 ε。再宽很多，曲线就变平了。</translation>
  </message>
  <message>
   <source>[[best.support]] points now give nearly the same curve. The rest could be deleted.</source>
   <translation>只用 [[best.support]] 个点就得到了几乎相同的曲线，其余的点删去也无妨。</translation>
  </message>
  <message>
   <source>A wild point pulls no harder</source>
   <translation>离群点的影响有上限</translation>
  </message>
  <message>
   <source>Least squares pays for the square of a residual, so one wild point can drag the whole curve. Slack grows only in proportion, and the dual caps each point’s pull: $$g(x_1) = \sum_i \alpha_i \, K(x_{i1}, x_1) + b, \quad |\alpha_i| \le C$$ The selected point is outside the tube, so it already pulls with all of $C = [[C]]$.</source>
   <translation>最小二乘按残差的平方计损失，一个离群点就能把整条曲线拉偏。松弛变量只随残差线性增长，对偶问题也给每个点的系数设了上界：$$g(x_1) = \sum_i \alpha_i \, K(x_{i1}, x_1) + b, \quad |\alpha_i| \le C$$ 选中的点在 ε-间隔带之外，其系数已经达到上界 $C = [[C]]$。</translation>
  </message>
  <message>
   <source>Drag the selected point straight up, until it is 3 above the curve. Watch the curve.</source>
   <translation>把选中的点竖直向上拖，直到比曲线高出 3，同时观察曲线。</translation>
  </message>
  <message>
   <source>Take it above x₂ = 4. The arrow keys move it too.</source>
   <translation>拖到 x₂ = 4 以上即可，也可以用方向键移动。</translation>
  </message>
  <message>
   <source>Its slack grew, but its pull is still C. Going straight up does not move the curve at all.</source>
   <translation>松弛变量变大了，系数却仍是 C。只要是竖直上移，曲线就完全不动。</translation>
  </message>
 </context>
</TS>
